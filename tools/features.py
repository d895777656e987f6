"""Draw docs/images/features.svg: cuts through the default set, with its features named.

uv run python -m tools.features
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.measure.body import Body
from ttt_gen.pictures import drawings
from ttt_models.description.guide import Section
from ttt_models.geometry.pose import Vector
from ttt_models.sets.tic_tac_three.layout import ShutCase
from ttt_models.sets.tic_tac_three.sizes.whole import sized

PICTURE = Path(__file__).parents[1] / "docs/images/features.svg"
PANEL, MARGIN, LINE = (360, 280), 100, 26  # pixels: of a cut, of the names at each side of it, and between names
FILLS = {"case-bottom": "#c9c2b0", "case-top": "#9fb8c8", "cone-case": "#a9c79b", "case-x": "#f28c18"}
CONE = "#f5c488"

Names = Mapping[str, Vector]  # each with a point on the feature, in the closed case


def _cuts(shut: ShutCase, sections: Sequence[Section]) -> list[tuple[Section, Names]]:
    """The guide's own cuts."""
    barb, button, hook, _, stack = sections
    board, cover, tray, frame = shut.size.board, shut.case.cover, shut.case.holder, shut.case.x.frame
    wall, spring, rim = board.outside, cover.latch.spring, shut.x.pose.height
    post = tray.posts[0]
    return [
        (
            stack,
            {
                "roof": (post.x + 4, 0, cover.top - 0.5),
                "ring": (post.x + cover.ring.radius + cover.ring.wall / 2, 0, cover.ceiling - 1),
                "post": (post.x, 0, board.deck + 8),
                "tray": (post.x - 8, 0, board.deck + tray.plate / 2),
                "seats": (post.x - 10, 0, board.seat(1) - 0.2),
            },
        ),
        (
            barb,
            {
                "slit": (0, wall - spring.thickness - cover.latch.slit / 2, 0.8),
                "spring": (0, wall - spring.thickness / 2, spring.height - 1.5),
                "barb": (0, wall + 0.6, cover.latch.seat + 1.6),
                "lip": (0, wall + 1.4, 0.8),
            },
        ),
        (button, {"button": (0, wall + board.button - 1, 3), "hood": (0, wall + board.button - 1, cover.hood_lip + 1)}),
        (
            hook,
            {
                "finger": (4 - frame.hook_start, frame.half, rim + frame.spring.height / 2),
                "hook": (-frame.finger_tip - 1, frame.half, cover.ceiling - frame.crest),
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
    size = sized(resolved.settings)
    assert size.case
    cuts = _cuts(ShutCase(size, size.case), resolved.guide().sections)
    with Modeller() as modeller:
        load = modeller.model(resolved.design())
        panels = [_panel(cut, names, load, *divmod(index, 2)) for index, (cut, names) in enumerate(cuts)]
    page = f'width="{2 * (PANEL[0] + 2 * MARGIN)}" height="{2 * (PANEL[1] + LINE) + LINE}"'
    PICTURE.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {page} font-family="sans-serif" font-size="16">\n'
        f'<rect {page} fill="#fff"/>\n{"".join(panels)}</svg>\n'
    )


if __name__ == "__main__":
    main()
