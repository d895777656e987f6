"""The cover's picture and text as flat shapes, which can be shown before any solid is made."""

from collections.abc import Iterator, Mapping
from functools import partial

from ttt_models.description.guide import Decal, Relief
from ttt_models.geometry.polygons import Region
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.parts.emblem import cross
from ttt_models.sets.tic_tac_three.sizes.text import DEPTH
from ttt_models.sets.tic_tac_three.sizes.x_lid import XLid
from ttt_models.settings import colors

APART = 0.06  # from one layer to the next


def relief(x: XLid, color: Mapping[str, str]) -> Relief:
    made = partial(Relief, half=x.window.half, color=color["player1"], around=color["case"])
    if x.window.emblem == "x":
        return made(sunk=(), raised=((tuple(cross(x.window.half).points()),),))
    from ttt_models.geometry.flat import regions
    from ttt_models.sets.tic_tac_three.sizes import emblem

    shape = emblem.sized(x.window.emblem, window=x.window.half, nozzle=x.window.nozzle)
    sunk, raised = (tuple(regions(each)) for each in (shape.window, shape.face(x.gap)))
    return made(sunk=sunk, raised=raised)


def decals(table: Table) -> Iterator[Decal]:
    """Both the cover's roof and the board's underside print on the bed."""
    size, color = table.size, table.size.settings.colors
    part = table.cover.part if isinstance(table, ShutCase) else BOARD.part

    def layer(regions: tuple[Region, ...], paint: str, *, z: float, stand_in: bool = True) -> Decal:
        return Decal(part=part, pose=at(flip=True) @ at(z=z), regions=regions, color=paint, stand_in=stand_in)

    letters = partial(
        layer, tuple(glyph for label in size.labels for glyph in label.glyphs()), colors.ink(color["case"])
    )
    yield letters(z=-DEPTH / 2, stand_in=False)
    yield letters(z=2 * APART)
    plan = size.board.plan(-1)
    if size.case:
        cover, picture = size.case.cover, relief(size.case.x, color)
        plan = cover.plan(cover.top, cover.roof_half - size.board.outside - 0.2)
        yield layer(picture.sunk, colors.sunk(color["player1"]), z=2 * APART)
        floor = at(z=size.case.x.frame.depth + APART)
        yield Decal(
            part="case-x", pose=floor, regions=picture.sunk, color=colors.sunk(color["player1"]), stand_in=False
        )
        yield layer(picture.raised, color["player1"], z=3 * APART)
    yield layer(((tuple(plan.points()),),), color["case"], z=APART)  # over whatever the last model had there
