"""case-bottom: the board, which is also the floor of the case. Its springs are in the front and back walls."""

from __future__ import annotations

from itertools import product

from ttt_models.geometry import cq
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.solids import around, layered, mirrored, prism, rail, revolved, together, under_slope
from ttt_models.sets.tic_tac_three.parts import letters
from ttt_models.sets.tic_tac_three.sizes.board import SEAT_PLAY, SEAT_SLOPE, Board
from ttt_models.sets.tic_tac_three.sizes.latch import CREST, REACH, WING, Latch

EASE = 0.3  # the chamfer on the wall's outer edges
FOOT = 0.33  # the height of the lower one, which takes up elephant foot
RIB_END = 2.0  # short of the floor's edge
BUTTON_CORNER = 2.5
BUTTON_EASE = 0.5
BUTTON_HEADROOM = 0.17  # of the wall's height, which leaves the button clear of the cover's arch


def _seat(board: Board) -> cq.Workplane:
    """A terrace for each size. The smallest cone stands lowest, and the others cover it from above."""
    profile = []
    for size, radius in enumerate(board.radii):
        profile += [(radius + SEAT_PLAY, board.seat(size)), (radius + SEAT_PLAY + SEAT_SLOPE, board.seat(size + 1))]
    return revolved(profile)


def _slit(board: Board, latch: Latch) -> cq.Workplane:
    behind = cq.Workplane(origin=(0, board.field + latch.slit / 2, 0))
    return behind.slot2D(latch.free + latch.slit, latch.slit).extrude(board.level)


def _tray(board: Board) -> cq.Workplane:
    top = board.height
    block = layered(board.plan(), [(0, -EASE), (FOOT, 0), (top - EASE, 0), (top, -EASE)])
    well = prism(board.plan(-board.wall), board.level, top)
    seat, cells = _seat(board), product((-board.pitch, 0, board.pitch), repeat=2)
    seats = together(seat.translate((x, y, 0)) for x, y in cells)
    slits = [around(_slit(board, board.latch), 2)] if board.latch else []
    text = [letters.face_down(board.labels)] if board.labels else []
    return block.cut(together([well, seats, *slits, *text]), clean=False)


def _grid(board: Board) -> cq.Workplane:
    rib = cq.Workplane(origin=(0, board.pitch / 2, board.level)).slot2D(2 * (board.field - RIB_END), board.rib)
    return around(rib.extrude(board.deck - board.level), 4)


def _barbs(board: Board, latch: Latch) -> cq.Workplane:
    """Out along the seat, and back up a lead that is as gentle as the wall's height allows."""
    outside, crest = board.outside, latch.seat + REACH
    profile = [
        (outside, latch.seat),
        (outside + REACH, crest),
        (outside + REACH, crest + CREST),
        (outside, board.height - EASE),
    ]
    barb = rail(profile, width=latch.barb_width + WING, x=latch.barb + WING / 2)
    catch = under_slope(x=latch.wing, z=latch.seat + REACH, y=(outside - 1, outside + 2 * REACH), size=2 * WING)
    return mirrored(barb.cut(catch, clean=False))


def _button(board: Board, latch: Latch) -> cq.Workplane:
    half, back, front = latch.button / 2, board.inside, board.outside + board.button
    plan = Outline(((half, back, 0), (half, front, BUTTON_CORNER), (-half, front, BUTTON_CORNER), (-half, back, 0)))
    top = board.height * (1 - BUTTON_HEADROOM)
    return layered(plan, [(0, 0), (top - BUTTON_EASE, 0), (top, -BUTTON_EASE)])


def build(board: Board) -> cq.Workplane:
    latch = board.latch
    catches = [around(together([_button(board, latch), _barbs(board, latch)]), 2)] if latch else []
    return _tray(board).union(together([_grid(board), *catches]))
