"""Draw docs/images/features.svg: cuts through the default set, with its features named.

uv run python -m tools.features
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from ttt_models.sets.tic_tac_three.dimensions import dimensions
from ttt_models.sets.tic_tac_three.mechanisms import latch, x_snap

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.measure.body import Body
from ttt_gen.pictures import drawings
from ttt_models.description.guide import Section
from ttt_models.description.scene import upright
from ttt_models.geometry.pose import Vector, at
from ttt_models.sets.tic_tac_three.layout import Layout

PICTURE = Path(__file__).parents[1] / "docs/images/features.svg"
PANEL, MARGIN, LINE = (360, 280), 100, 26  # pixels: of a cut, of the names at each side of it, and between names
FILLS = {"case-bottom": "#c9c2b0", "case-top": "#9fb8c8", "cone-case": "#a9c79b", "case-x": "#f28c18"}
CONE = "#f5c488"

Names = Mapping[str, Vector]  # each with a point on the feature, in the closed case


def _cuts(layout: Layout) -> list[tuple[Section, Names]]:
    size = layout.size
    field, neck, finger, holder, x = size.field, size.neck, size.finger, size.holder, size.x
    post, top, crest = holder.posts[0], size.height, latch.crest_height(neck.shoulder)
    stack = Section(
        title="Through a stack",
        caption="",
        pieces=(layout.board, layout.cover, layout.holder(1), *layout.stacks(1)[0]),
        frame=upright(post.x, holder.row + 0.01, top / 2),
        size=(1.4 * top, 1.05 * top),
        gaps=(),
    )
    diagonal, corner = at(turn=135), math.sqrt(2) * (neck.face - neck.corner) + neck.corner
    across = at(turn=45) @ at(x.barb, turn=90)
    return [
        (
            stack,
            {
                "roof": (post.x + 12, 0, top - 0.5),
                "crown": (-neck.face, 0, top - 3 * size.cover.step),
                "grip band": (post.x + 7.5, 0, top - 17),
                "post": (post.x - post.radius + 3.5, 0, field.deck + 10),
                "deck": (post.x + field.pitch / 2, 0, field.deck - 0.3),
                "seats": (post.x - 12, 0, field.seat(1)),
                "pedestal": (-holder.posts[1].pedestal_radius + 2, 0, field.deck + 6),
                "neck": (-neck.face + 0.6, 0, field.deck + 2),
            },
        ),
        (
            replace(stack, title="Through a corner", frame=diagonal @ upright(corner - 6, 0, 8), size=(26, 19)),
            {
                "corner post": diagonal.moved((corner - 1.5, 0, neck.top - 2)),
                "shoulder": diagonal.moved((corner + 1, 0, neck.shoulder)),
                "foot": diagonal.moved((corner + 1, 0, neck.shoulder / 3)),
            },
        ),
        (
            replace(latch.section(layout), title="Through the latch"),
            {
                "slot": (0, field.half - latch.SLOT / 2, 2),
                "finger": (0, field.half + finger.thickness / 2, crest + 1),
                "barb": (0, neck.face - 0.7, crest + 0.5),
                "ridge": (0, neck.face - 0.3, neck.shoulder + 0.8),
                "rim": (0, neck.face + size.cover.gap + size.cover.wall / 2, neck.shoulder + 0.2),
            },
        ),
        (
            replace(x_snap.section(layout), title="Through an arm of the X"),
            {
                "collar": across.moved((-x.window.width / 2 - 0.8, 0, top - x.window.depth + 0.5)),
                "finger": across.moved((x.window.width / 2 - 1.2, 0, top - 1.5)),
                "barb": across.moved((x.window.width / 2, 0, top - x.sink - x.crest)),
                "tine": across.moved((-1, 0, top - 3)),
            },
        ),
    ]


def _panel(cut: Section, names: Names, load: Callable[[str], Body], row: int, column: int) -> str:
    (width, height), zoom = PANEL, min(PANEL[0] / cut.size[0], PANEL[1] / cut.size[1]) / 1.1
    paths = (
        f'<path d="{path}" fill="{FILLS.get(part, CONE)}" stroke-width="{0.8 / zoom:.3f}"/>'
        for part, _, path in drawings.section(cut, load).shapes
    )
    spots = {name: cut.frame.inverse().moved(point)[:2] for name, point in names.items()}
    marks, lowest = [], {-1: -height, 1: -height}
    for name, (u, v) in sorted(spots.items(), key=lambda spot: -spot[1][1]):
        side, x, y = 1 if u > 0 else -1, u * zoom, -v * zoom
        level = lowest[side] = max(round(y), lowest[side] + LINE)
        edge, anchor = side * (width // 2 + 6), "start" if side > 0 else "end"
        marks += [
            f'<path d="M{edge},{level}L{x:.0f},{y:.0f}" stroke="#b3261e"/><circle cx="{x:.0f}" cy="{y:.0f}" r="3"/>',
            f'<text x="{edge + 5 * side}" y="{level + 5}" text-anchor="{anchor}">{name}</text>',
        ]
    return (
        f'<g transform="translate({(column + 0.5) * (width + 2 * MARGIN):g},{(row + 0.5) * (height + LINE) + LINE:g})">'
        f'<text y="{-height // 2}" text-anchor="middle" font-weight="bold">{cut.title}</text>'
        f'<g transform="scale({zoom:.3f})" stroke="#222" fill-rule="evenodd">{"".join(paths)}</g>{"".join(marks)}</g>\n'
    )


def main() -> None:
    resolved = resolve(Request())
    cuts = _cuts(Layout(dimensions(resolved.settings)))
    with Modeller() as modeller:
        load = modeller.model(resolved.design())
        panels = [_panel(cut, names, load, *divmod(index, 2)) for index, (cut, names) in enumerate(cuts)]
    size = f'width="{2 * (PANEL[0] + 2 * MARGIN)}" height="{2 * (PANEL[1] + LINE) + LINE}"'
    PICTURE.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="16">\n'
        f'<rect {size} fill="#fff"/>\n{"".join(panels)}</svg>\n'
    )


if __name__ == "__main__":
    main()
