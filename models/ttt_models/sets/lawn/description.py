"""The parts, scenes and requirements of the lawn set."""

from collections import Counter
from collections.abc import Iterator

from ttt_models.description.design import Design, Part, Stage, bed_faults
from ttt_models.description.recipe import Recipe
from ttt_models.description.requirements import Assembly, Cells
from ttt_models.errors import said
from ttt_models.geometry.outline import circle
from ttt_models.geometry.polygons import Polygon
from ttt_models.languages import phrase
from ttt_models.sets.lawn import checks
from ttt_models.sets.lawn import parts as solids
from ttt_models.sets.lawn.settings import SIZE
from ttt_models.sets.lawn.sizes import corded, joint, printed, tokens
from ttt_models.sets.lawn.sizes.whole import LINE, Sizes, sized
from ttt_models.settings import colors
from ttt_models.settings.chosen import Fault, Settings

SEGMENTS = {printed.CROSS: phrase("Grid cross"), printed.BAR: phrase("Grid bar"), printed.END: phrase("Grid end")}


def _grid_parts(grid: printed.Grid | corded.Grid) -> Iterator[Part]:
    copies = Counter(piece.part for piece in grid.pieces)

    def part(name: str, title: str, recipe: Recipe, footprint: Polygon, height: float) -> Part:
        return Part(
            name=name,
            title=title,
            stage=Stage.TRIAL,
            also_called=(name.partition("-")[2],),
            recipe=recipe,
            copies={"grid": copies[name]},
            footprint=footprint,
            height=height,
        )

    if isinstance(grid, corded.Grid):
        fitting = grid.fitting
        yield part(corded.HUB, phrase("Cord hub"), Recipe(solids.hub, fitting), fitting.hub.points(), fitting.thickness)
        yield part(corded.END, phrase("Cord end"), Recipe(solids.end, fitting), fitting.end.points(), fitting.thickness)
        return
    for name, segment in grid.segments.items():
        yield part(name, SEGMENTS[name], Recipe(solids.segment, segment), segment.footprint, joint.HEIGHT)


def parts(size: Sizes) -> Iterator[Part]:
    yield from _grid_parts(size.grid)
    if size.carrier:
        yield Part(
            name=tokens.CARRIER.part,
            title=phrase("Carrying hook"),
            also_called=("hook",),
            recipe=Recipe(solids.carrier, size.carrier),
            copies={tokens.CARRIER.color: 1},
            footprint=size.carrier.outline.points(),
            height=size.carrier.shank,
        )
    for piece, title, builder, footprint in (
        (tokens.X, "X", solids.x, size.token.cross.points()),
        (tokens.RING, phrase("Ring"), solids.ring, circle(size.token.diameter / 2)),
    ):
        yield Part(
            name=piece.part,
            title=title,
            stage=Stage.GAME,
            also_called=("ring",) if piece is tokens.RING else (),
            recipe=Recipe(builder, size.token),
            copies={piece.color: tokens.EACH},
            footprint=footprint,
            height=size.token.thickness,
        )


def faults(settings: Settings) -> list[Fault]:
    return bed_faults(settings, tuple(parts(sized(settings))), (SIZE,))


def warnings(settings: Settings) -> list[str]:
    size, found = sized(settings), colors.advice(settings.colors, [(1, 2)])
    if size.token.diameter < tokens.SILLY * size.cell:
        suited = max(SIZE.low, 3 * (size.token.diameter / tokens.SHARE + LINE))
        rings = f"This bed makes {size.token.diameter:.0f} mm rings for {size.cell:.0f} mm cells"
        parts = f"in a grid of {len(size.grid.pieces)} parts"
        found.append(said(f"{rings}, {parts}. A ", SIZE, f" of {suited:.0f} would suit them."))
    return found


def design(settings: Settings) -> Design:
    size, side = sized(settings), settings[SIZE]
    if isinstance(grid := size.grid, corded.Grid):
        required, height, width = checks.cord_grid(grid), grid.fitting.thickness + 2 * grid.cord, grid.cord
        own = {"cord_length": grid.cut_length}
    else:
        required, height, width = checks.printed_grid(grid), joint.HEIGHT, 2 * joint.HALF_BAR
        own = {"joint_gap": grid.joint.gap}
    spare = ((tokens.CARRIER.part, 0),) if size.carrier else ()  # it has the grid's colour, but is no part of it
    return Design(
        title=phrase("Giant tic-tac-toe"),
        prefix="giant-tic-tac-toe",
        settings=settings,
        printer=settings.printer,
        parts=tuple(parts(size)),
        scenes={"assembled": grid.pieces},
        assembled="assembled",
        requirements=(
            Assembly("grid", "assembled grid", scene="assembled", colors=("grid",), counts=spare),
            Cells(
                "grid",
                "assembled grid",
                scene="assembled",
                size=side,
                across=3,
                tokens=(tokens.X, tokens.RING),
                cords=size.cords,
            ),
            *required,
            *checks.pieces(size.token, size.carrier),
        ),
        check_titles=checks.TITLES,
        joint_titles={"grid": phrase("Grid joints")},
        overall="grid",
        sizes={
            "grid": (side, side, height),
            "cell": grid.pitch - width,
            "bar_width": width,
            "ring_diameter": size.token.diameter,
            **own,
        },
    )
