"""A picture of where a check failed."""

import math
import tempfile
import textwrap
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from ttt_gen.cad import stl
from ttt_gen.checks.report import Report
from ttt_gen.checks.result import Result
from ttt_gen.measure.body import Body, Load, transformed
from ttt_gen.measure.surface import samples
from ttt_gen.pictures import encoded, render
from ttt_models.description.guide import View
from ttt_models.description.scene import Piece
from ttt_models.errors import Holed, UserError
from ttt_models.geometry.pose import Vector, at

SIZE = (1400, 900)
BY_PART = ("#3f6fbf", "#f2a33c", "#e4e0d6", "#58a87a")  # not its own colour, so that two that meet are told apart
SIDES = {"outside": "#c9ccd1", "inside": render.INK}


def _points(piece: Piece, load: Load) -> np.ndarray:
    body = load(piece.part)
    counts = 1 + (body.areas * 20_000 / body.areas.sum()).astype(int)
    return transformed(samples(body.triangles, counts)[0], piece.pose)


def _spot(failure: Result, load: Load) -> Vector | None:
    """Where the check says, or else where its first and last pieces come closest."""
    if failure.where or len(failure.pieces) < 2:
        return failure.where
    first, last = _points(failure.pieces[0], load), _points(failure.pieces[-1], load)
    return tuple(first[KDTree(last).query(first)[0].argmin()])


def save(report: Report, load: Load) -> Path | None:
    """Cut through the first failure, and ring it."""
    failure = next((found for found in report.failures if found.pieces), None)
    if failure is None:
        return None
    spot = _spot(failure, load)
    # A cut along the line from the middle of the first piece crosses a wall or a round part squarely.
    x, y, _ = failure.pieces[0].pose.origin
    turn = math.degrees(math.atan2(spot[1] - y, spot[0] - x)) if spot else 0.0
    cut = at(*spot, turn=turn) @ at(y=-0.01) if spot else None
    colors = dict(zip(dict.fromkeys(piece.part for piece in failure.pieces), cycle(BY_PART), strict=False))
    pieces = tuple(piece._replace(color=piece.part) for piece in failure.pieces)
    view = View("", pieces, azimuth=turn + 12, elevation=16, cut=cut)
    return _saved(render.render(view, load, colors, SIZE, spot=spot), failure.failure())


def with_its_picture(error: Holed) -> UserError:
    return UserError(f"{error}\nA picture of where: {_save_hole(error)}")


def _save_hole(error: Holed) -> Path:
    """Turned so that the hole faces the viewer, with its rim drawn. The inside is drawn too, to be seen through it."""
    middle, centre = error.rim.mean(axis=(0, 1)), error.triangles.mean(axis=(0, 1))
    outward, viewer = middle - centre + 1e-6, np.array([0.0, -1.0, 0.5])
    turn = Rotation.align_vectors(viewer, outward)[0].as_matrix().T
    triangles, rim = (error.triangles - centre) @ turn, (error.rim - centre) @ turn
    bodies = {"outside": Body("", stl.written(triangles)), "inside": Body("", stl.written(triangles[:, ::-1]))}
    lines = tuple((tuple(start), tuple(end)) for start, end in rim)
    view = View("", tuple(Piece(side, side) for side in bodies), azimuth=0, elevation=27, lines=lines)
    return _saved(render.render(view, bodies.__getitem__, SIDES, SIZE, spot=tuple(rim.mean(axis=(0, 1)))), str(error))


def _saved(image: Image.Image, words: str) -> Path:
    """Among the temporary files, not in the user's output."""
    caption = "\n".join(textwrap.wrap(words, 125))
    ImageDraw.Draw(image).multiline_text((20, 12), caption, render.INK, render.font(22))
    with tempfile.NamedTemporaryFile(prefix="ttt-models-failed-", suffix=".png", delete=False) as file:
        file.write(encoded.png(image))
    return Path(file.name)
