"""Draw the README's pictures into docs/images, and print the failure that one of them shows.

uv run python -m tools.pictures
"""

import math
import shutil
from dataclasses import replace
from pathlib import Path

import cadquery as cq
from PIL import Image

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.pictures import encoded, failure, render
from ttt_gen.system.progress import Progress
from ttt_models import TicTacThree
from ttt_models.description.guide import View
from ttt_models.description.scene import Piece
from ttt_models.geometry.pose import Pose, at
from ttt_models.library import resolved_of
from ttt_models.reading.resolve import Resolved
from ttt_models.sets.tic_tac_three.teams import COLORS

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
DRAWING = ROOT / "tests/pictures/cases/pencil-on-lined-paper.jpg"
PRESENT = ("teams.player1=cat", "teams.player2=dinosaur", "colors.faces=white", "colors.ground=white")
TEAMS = ("cat", "dinosaur", "unicorn", "monster", "owl", "gnome", "robot", "tree", "swirl")
HOVERING, TILT = 24.0, math.radians(14)  # mm above the cell


def _resolved(preset: str, *assignments: str) -> Resolved:
    return resolve(Request(preset, assignments=assignments))


def _drawn(resolved: Resolved, view: View, size: tuple[int, int], modeller: Modeller) -> Image.Image:
    design = resolved.design()
    return render.of_set(view, design, modeller.model(design), size, resolved.guide().backdrop)


def _case_to_the_side(piece: Piece) -> Piece:
    is_behind = piece.pose.origin[1] > 100
    return piece._replace(pose=at(185, -135) @ piece.pose) if is_behind else piece


def _covering(view: View) -> View:
    """Player 1's large cone is lifted from the middle cell, and comes down there over one of player 2's."""
    cones = [piece for piece in view.pieces if piece.part.startswith(("cone2", "cone3"))]
    large = min(cones, key=lambda cone: abs(cone.pose.origin[0]) + abs(cone.pose.origin[1]))
    under = min((cone for cone in cones if cone.color == "player2"), key=lambda cone: abs(cone.pose.origin[1]))
    cos, sin = math.cos(TILT), math.sin(TILT)
    over = large._replace(pose=large.pose @ Pose((cos, 0, sin, 0), (0, 1, 0, 0), (-sin, 0, cos, HOVERING)))
    x, y, z = over.pose.origin
    pieces = [{large: over, under: under._replace(pose=large.pose)}.get(piece, piece) for piece in view.pieces]
    return replace(
        view,
        pieces=tuple(map(_case_to_the_side, pieces)),
        azimuth=6,
        elevation=27,
        arrows=(((x + 28, y, z + 46), (x + 22, y, z + 20)),),
    )


def _tiled(tiles: list[Image.Image], across: int) -> Image.Image:
    width, height = tiles[0].size
    sheet = Image.new("RGB", (across * width, len(tiles) // across * height))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (index % across * width, index // across * height))
    return sheet


def _team(team: str, modeller: Modeller) -> Image.Image:
    resolved = _resolved("quick", f"teams.player1={team}", f"colors.player1={COLORS[team]}", "colors.faces=white")
    view = resolved.guide().view("teams")
    assert isinstance(view, View)
    return _drawn(resolved, replace(view, pieces=view.pieces[:3]), (480, 270), modeller)


def _failed(modeller: Modeller) -> None:
    game = TicTacThree(case={"cover": False})
    left, right = (cq.Solid.makeCone(2.2, 0.8, 7, (3 * side, 0, 17), (0.6 * side, 0, 1)) for side in (-1, 1))
    eared = game.replace("cone2", game.part("cone2").union(left).union(right))
    checked = modeller.measure(resolved_of(eared).design(), Progress(quiet=True))
    picture = failure.save(checked.report, checked.load)
    assert picture
    shutil.move(picture, IMAGES / "failed-check.png")
    print(*checked.report.complaints, sep="\n")


def main() -> None:
    with Modeller(resident=True) as modeller:
        present = _resolved("default", *PRESENT, "lid.text=Ida's game", "lid.inlay=yes", f"lid.emblem={DRAWING}")
        trio, lawn = _resolved("trio"), _resolved("lawn")
        views = ((trio, trio.guide().views[0]), (lawn, lawn.guide().preview))
        made = {
            "preview": _drawn(present, _covering(present.guide().preview), (1600, 480), modeller),
            "teams": _tiled([_team(team, modeller) for team in TEAMS], across=3),
            "sets": _tiled([_drawn(*each, (750, 440), modeller) for each in views], across=2),
        }
        for name, image in made.items():
            (IMAGES / f"{name}.png").write_bytes(encoded.png(image))
        _failed(modeller)


if __name__ == "__main__":
    main()
