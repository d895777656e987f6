"""The cover's picture and text as flat shapes, which can be shown before any solid is made."""

from collections.abc import Iterator
from functools import partial

from ttt_models.description.guide import Decal, Relief
from ttt_models.geometry.flat import regions
from ttt_models.geometry.polygons import Region
from ttt_models.geometry.pose import at
from ttt_models.sets.tic_tac_three.layout import BOARD, ShutCase, Table
from ttt_models.sets.tic_tac_three.parts.emblem import cross
from ttt_models.sets.tic_tac_three.settings import INLAY
from ttt_models.sets.tic_tac_three.sizes.text import DEPTH
from ttt_models.sets.tic_tac_three.sizes.x_lid import XLid
from ttt_models.settings import colors

APART = 0.06  # from one layer to the next


def relief(x: XLid) -> Relief:
    made = partial(Relief, half=x.window.half, color="player1", ground="ground", around="case")
    if x.window.is_x:
        return made(sunk=(), raised=((tuple(cross(x.window.half).points()),),))
    shape = x.window.shape
    return made(sunk=tuple(regions(shape.window)), raised=tuple(regions(shape.face(x.gap))))


def decals(table: Table) -> Iterator[Decal]:
    """Both the cover's roof and the board's underside print on the bed. A browser casts no shadows, so these do."""
    size, color = table.size, table.size.settings.colors
    part = table.cover.part if isinstance(table, ShutCase) else BOARD.part

    def layer(regions: tuple[Region, ...], paint: str, *, z: float, stand_in: bool = True) -> Decal:
        return Decal(part=part, pose=at(flip=True) @ at(z=z), regions=regions, color=paint, stand_in=stand_in)

    glyphs = tuple(glyph for label in size.labels for glyph in label.glyphs())
    inlaid = size.case and size.settings[INLAY]
    yield layer(glyphs, colors.shaded(color["case"]), z=-DEPTH / 2, stand_in=False)
    yield layer(glyphs, color["player1"] if inlaid else colors.shaded(color["case"]), z=2 * APART)
    plan = size.board.plan(-1)
    if size.case:
        cover, picture = size.case.cover, relief(size.case.x)
        plan = cover.plan(cover.top, cover.roof_half - size.board.outside - 0.2)
        ground = color.get(picture.ground) or colors.shaded(color[picture.color])
        yield layer(picture.sunk, ground, z=2 * APART)
        floor = at(z=size.case.x.frame.depth + APART)
        yield Decal(part="case-x", pose=floor, regions=picture.sunk, color=ground, stand_in=False)
        yield layer(picture.raised, color[picture.color], z=3 * APART)
    yield layer(((tuple(plan.points()),),), color["case"], z=APART)  # over whatever the last model had there
