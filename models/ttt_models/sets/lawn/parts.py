"""The lawn set's solids, flat on the bed."""

import math

import cadquery as cq

from ttt_models.geometry.pose import Point
from ttt_models.geometry.solids import layered, revolved
from ttt_models.sets.lawn.dimensions import Segment, Token


def segment(shape: Segment) -> cq.Shape:
    return layered(shape.outline, [(0, -0.5), (0.6, 0), (shape.height - 0.6, 0), (shape.height, -0.6)])


def _edge(token: Token) -> list[Point]:
    """(height, offset) up a blunt edge: a printable bevel below, and a rounding in three facets above."""
    blunt, top = token.blunt, token.thickness
    turns = (math.radians(angle) for angle in (0, 30, 60, 90))
    rounding = [(top - blunt + blunt * math.sin(turn), blunt * (math.cos(turn) - 1)) for turn in turns]
    return [(0.0, -0.7 * blunt), (blunt, 0.0), *rounding]


def x(token: Token) -> cq.Shape:
    return layered(token.cross, _edge(token))


def ring(token: Token) -> cq.Shape:
    outer = token.diameter / 2
    outside = [(outer + offset, z) for z, offset in _edge(token)]
    return revolved([*outside, *((outer - token.band - offset, z) for z, offset in reversed(_edge(token)))])
