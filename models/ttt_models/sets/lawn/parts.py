"""The lawn set's solids, flat on the bed."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ttt_models.geometry import cq
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.pose import Point, Pose, rotated_point
from ttt_models.geometry.solids import layered, rail, revolved, rotated, together
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.lawn.sizes.corded import Fitting
from ttt_models.sets.lawn.sizes.joint import BARB, BARB_WIDTH, CREST, HEIGHT, LIFT, Joint
from ttt_models.sets.lawn.sizes.printed import PEG_HOLE, Segment
from ttt_models.sets.lawn.sizes.tokens import Carrier, Token

EASE = 0.4  # the chamfer on top and bottom edges
NOTCH_ROOM = 1.0  # at each end of a barb
BEVEL = 0.7  # in for each millimetre up, under a blunt edge


def _slab(outline: Outline, height: float) -> cq.Workplane:
    return layered(outline, [(0, -EASE), (FOOT_RELIEF, 0), (height - EASE, 0), (height, -EASE)])


def _holes(centres: Iterable[Point], diameter: float, height: float) -> list[cq.Workplane]:
    wide, narrow = diameter / 2 + EASE, diameter / 2
    hole = revolved([(wide, 0), (narrow, FOOT_RELIEF), (narrow, height - EASE), (wide, height)])
    return [hole.translate((x, y, 0)) for x, y in centres]


def _vees(joint: Joint, end: Pose, *, along: float, deeper: float, width: float) -> list[cq.Workplane]:
    """A barb on each finger, or the notch for it in each cheek."""
    crest, base, middle = joint.half - joint.engagement - deeper, joint.half + joint.gap, HEIGHT / 2
    flat, flare = CREST / 2, base - crest
    profile = [
        (crest, middle - flat),
        (base, middle - flat - flare),
        (base, middle + flat + flare),
        (crest, middle + flat),
    ]
    vee, turn = rail(profile, width=width, x=along), math.degrees(math.atan2(end.y[0], end.x[0]))
    return [rotated(side, turn).translate(end.origin) for side in (vee, vee.mirror("XZ"))]


def segment(size: Segment) -> cq.Workplane:
    joint, hollows, barbs = size.joint, _holes(size.pegs, PEG_HOLE, HEIGHT), []
    for end in size.frames("socket"):
        hollows += _vees(joint, end, along=-BARB, deeper=LIFT, width=BARB_WIDTH + 2 * NOTCH_ROOM)
    for end in size.frames("tongue"):
        barbs += _vees(joint, end, along=BARB, deeper=0, width=BARB_WIDTH)
    return _slab(size.outline, HEIGHT).cut(together(hollows), clean=False).union(together(barbs), clean=False)


def hub(fitting: Fitting) -> cq.Workplane:
    centres = [rotated_point((along, 0.0), turn) for along in fitting.hub_holes for turn in (0, 90)]
    return _slab(fitting.hub, fitting.thickness).cut(together(_holes(centres, fitting.hole, fitting.thickness)))


def end(fitting: Fitting) -> cq.Workplane:
    holes = _holes([(along, 0.0) for along in fitting.end_holes], fitting.hole, fitting.thickness)
    peg = _holes([(fitting.peg, 0.0)], PEG_HOLE, fitting.thickness)
    return _slab(fitting.end, fitting.thickness).cut(together(holes + peg))


def carrier(size: Carrier) -> cq.Workplane:
    return _slab(size.outline, size.shank)


def _edge(token: Token) -> list[Point]:
    """(height, offset) up a blunt edge: a printable bevel below, and a rounding in three facets above."""
    blunt, top = token.blunt, token.thickness
    turns = (math.radians(angle) for angle in (0, 30, 60, 90))
    rounding = [(top - blunt + blunt * math.sin(turn), blunt * (math.cos(turn) - 1)) for turn in turns]
    return [(0.0, -BEVEL * blunt), (blunt, 0.0), *rounding]


def x(token: Token) -> cq.Workplane:
    (eye,) = _holes([rotated_point((token.eye_at, 0.0), 45)], token.eye, token.thickness)
    return layered(token.cross, _edge(token)).cut(eye, clean=False)


def ring(token: Token) -> cq.Workplane:
    outer = token.diameter / 2
    outside = [(outer + offset, z) for z, offset in _edge(token)]
    inside = [(outer - token.band - offset, z) for z, offset in reversed(_edge(token))]
    return cq.Workplane("XZ").polyline([*outside, *inside]).close().revolve()
