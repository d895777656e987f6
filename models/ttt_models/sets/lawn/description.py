"""The parts, scenes and requirements of the lawn set."""

from dataclasses import dataclass

from ttt_models.description.design import Design, Part, bed_faults
from ttt_models.description.requirements import Assembly, Cells
from ttt_models.description.scene import Cord
from ttt_models.sets.lawn import corded, joint, printed, tokens
from ttt_models.sets.lawn.fields import GRID, SIZE
from ttt_models.sets.lawn.tokens import Carrier, Token
from ttt_models.settings import colors
from ttt_models.settings.chosen import Fault, Settings

LINE = 16.0  # of a cell's side that its lines take, near enough to size the pieces by for either grid


@dataclass(frozen=True, kw_only=True)
class Dimensions:
    grid: printed.Grid | corded.Grid
    token: Token
    carrier: Carrier | None

    @property
    def cell(self) -> float:
        return self.grid.pitch - LINE

    @property
    def cords(self) -> tuple[Cord, ...]:
        return self.grid.cords if isinstance(self.grid, corded.Grid) else ()

    @property
    def parts(self) -> tuple[Part, ...]:
        grid = corded.parts(self.grid) if isinstance(self.grid, corded.Grid) else printed.parts(self.grid)
        return (*grid, *tokens.parts(self.token, self.carrier))


def dimensions(settings: Settings) -> Dimensions:
    grid = corded.sized(settings) if settings[GRID] == "cord" else printed.sized(settings)
    token = tokens.sized(settings, grid.pitch - LINE)
    return Dimensions(grid=grid, token=token, carrier=tokens.carrier(settings, token))


def faults(settings: Settings) -> list[Fault]:
    size = dimensions(settings)
    crowded = corded.faults(size.grid) if isinstance(size.grid, corded.Grid) else ()
    return [*bed_faults(settings, size.parts, (SIZE,)), *crowded]


def advice(settings: Settings) -> list[str]:
    size, found = dimensions(settings), colors.advice(settings.colors["player1"], settings.colors["player2"])
    if size.token.diameter < tokens.SILLY * size.cell:
        suited = max(SIZE.low, 3 * (size.token.diameter / tokens.SHARE + LINE))
        found.append(
            f"This bed makes {size.token.diameter:.0f} mm rings for {size.cell:.0f} mm cells, in a grid of "
            f"{len(size.grid.pieces)} parts. A lawn.size of {suited:.0f} would suit them."
        )
    return found


def design(settings: Settings) -> Design:
    size, side = dimensions(settings), settings[SIZE]
    if isinstance(grid := size.grid, corded.Grid):
        needs, height, width = corded.requirements(grid), grid.fitting.thickness + 2 * grid.cord, grid.cord
        own = {"cord_length": grid.cut_length}
    else:
        needs, height, width = printed.requirements(grid), joint.HEIGHT, 2 * grid.joint.half
        own = {"joint_gap": grid.joint.gap}
    spare = ((tokens.HOOK.part, 0),) if size.carrier else ()  # it is printed in the grid's colour, but is no part of it
    return Design(
        title="Giant tic-tac-toe",
        prefix="giant-tic-tac-toe",
        settings=settings,
        printer=settings.printer,
        parts=size.parts,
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
            *needs,
            *tokens.requirements(size.token, size.carrier),
        ),
        overall="grid",
        sizes={
            "grid": (side, side, height),
            "cell": grid.pitch - width,
            "bar_width": width,
            "ring_diameter": size.token.diameter,
            **own,
        },
    )
