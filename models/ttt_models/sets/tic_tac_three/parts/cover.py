"""case-top: the cover, roof down."""

import math

import cadquery as cq

from ttt_models.geometry.inlay import inlaid
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.solids import around, layered, letters, rail, wire
from ttt_models.sets.tic_tac_three.latching import BELT_SLOPE
from ttt_models.sets.tic_tac_three.shapes import ENGRAVING, FACET, Cover

NOTCH_HEIGHT = 6.0


def _shell(cover: Cover) -> cq.Shape:
    outer, rim, roof = cover.gap + cover.wall, cover.height, cover.window.roof
    outside = [(0.0, outer - cover.bevel * math.tan(FACET)), (cover.bevel, outer)]
    if cover.belt:
        start = rim - cover.belt_height
        outside += [(start - cover.belt * BELT_SLOPE, outer), (start, cover.outside)]
    outside += [(rim - 0.3, cover.outside), (rim, cover.outside - 0.3)]
    inside = [
        (roof, cover.gap - (cover.fold - roof) * math.tan(FACET)),
        (cover.fold, cover.gap),
        (rim - 0.7, cover.gap),
        (rim, cover.gap + 0.4),  # leads the neck in
    ]
    room = layered(cover.board.neck_outline, inside).cut(*around(_ridge(cover), cover.ridge_angles))
    return inlaid(layered(cover.board.neck_outline, outside), hollows=[room])


def _ridge(cover: Cover) -> cq.Solid:
    """It holds on a 45 degree ramp, and closes over the neck on a gentler one."""
    crest = cover.board.neck_size / 2 - cover.hook
    reach = cover.hook + cover.gap + 0.2  # to a root just inside the wall
    profile = [
        (crest + reach, cover.crest - reach),
        (crest, cover.crest),
        (crest, cover.crest + 0.6),
        (crest + reach, cover.crest + 0.6 + 1.5 * reach),
    ]
    return rail(profile, cover.board.ridge_length)


def _notches(cover: Cover) -> cq.Shape:
    """In the two walls without a ridge: finger and thumb hold the board through them."""
    half, top, beyond = cover.board.notch_width / 2, cover.height - NOTCH_HEIGHT, cover.height + 2
    arch = Outline(((4.5 - half, top, 5), (half - 4.5, top, 5), (half + 1.5, beyond, 0.3), (-half - 1.5, beyond, 0.3)))
    span = cover.board.neck_size + 20
    bar = cq.Solid.extrudeLinear(wire(arch, -span / 2), [], cq.Vector(0, 0, span))
    return bar.rotate((0, 0, 0), (1, 1, 1), 120)


def build(cover: Cover) -> cq.Shape:
    shell, seat = _shell(cover), cover.window.seat
    window = layered(cover.window.outline(), [(0.0, seat * math.tan(FACET)), (seat, 0.0), (cover.window.roof, 0.0)])
    text = letters(cover.label.glyphs(), 0.0, ENGRAVING) if cover.label else []
    return inlaid(shell.cut(_notches(cover)) if cover.ridges == 2 else shell, hollows=[window, *text])
