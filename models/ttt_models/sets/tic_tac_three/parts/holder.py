"""cone-case: a holder, which carries one player's cones."""

from __future__ import annotations

import math

from ttt_models.geometry import cq
from ttt_models.geometry.outline import Outline
from ttt_models.geometry.solids import layered, revolved, together
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER
from ttt_models.sets.tic_tac_three.sizes.holder import KNOB_FLARE, Holder, Post

EASE = 0.3  # the chamfer under the plate
WAIST = 0.78  # of the plate between two lobes, as a share of a lobe
FLAT = 0.5  # where the two holders meet
BURIED = 1.0  # the radius of a corner inside a lobe. A sharp one would take three times as long to join
ROUND_ENOUGH = 1.0  # a corner this near to its stack takes a round lobe


def _teardrop(holder: Holder) -> Outline:
    """A lobe that is drawn out along +x, to reach into a corner that is squarer than a cone."""
    further, tip = holder.corner - holder.row, holder.corner_radius
    radius = max(holder.lobe, tip + further / 2)
    half_angle = math.asin((radius - tip) / (math.sqrt(2) * further))
    apex = radius / math.sin(half_angle)
    half, rounding = (apex + radius) * math.tan(half_angle), radius - FLAT / 10
    return Outline(((apex, 0, tip), (-radius, half, rounding), (-radius, -half, rounding)))


def _plate(holder: Holder) -> list[cq.Workplane]:
    edge = [(0, -EASE), (FOOT_RELIEF, 0), (holder.plate, 0)]

    def disc(x: float, y: float, radius: float) -> cq.Workplane:
        return revolved([(radius + offset, z) for z, offset in edge]).translate((x, y, 0))

    def bar(*, half: float, front: float, back: float, nose: float) -> cq.Workplane:
        corners = ((-half, front, nose), (half, front, nose), (half, back, BURIED), (-half, back, BURIED))
        return layered(Outline(corners), edge)

    waist = WAIST * holder.lobe
    pieces = [
        bar(half=holder.row, front=holder.row - waist, back=holder.row + waist, nose=BURIED),
        bar(half=holder.stem, front=holder.gap / 2, back=holder.row, nose=holder.stem - FLAT),
        disc(0, holder.row, holder.lobe),
    ]
    for side in (1, -1):
        if holder.corner - holder.row < ROUND_ENOUGH:
            pieces.append(disc(side * holder.corner, holder.corner, holder.corner_radius))
        else:
            pieces.append(
                layered(_teardrop(holder).turned(90 - 45 * side).shifted(side * holder.row, holder.row), edge)
            )
    return pieces


def _post(post: Post) -> cq.Workplane:
    """A pedestal carries on the flank of the cone that stands on it."""
    foot = post.pedestal_radius + post.pedestal * TAPER
    pedestal = [(foot, 0), (post.pedestal_radius, post.pedestal)] if post.pedestal else []
    tip = (post.radius - post.height * TAPER, post.pedestal + post.height)
    return revolved([*pedestal, (post.radius, post.pedestal), tip])


def _knob(holder: Holder) -> cq.Workplane:
    """A pawn: a ball, on a neck that flares to meet it."""
    top, head = holder.knob_height, holder.knob_head
    centre = top - head
    flare = (head * math.cos(KNOB_FLARE), centre - head * math.sin(KNOB_FLARE))
    profile = cq.Workplane("XZ").polyline([(0, top), (0, 0), (holder.knob_radius, 0), holder.knob_neck, flare])
    return profile.threePointArc((head, centre), (0, top)).close().revolve()


def build(holder: Holder) -> cq.Workplane:
    first, *others = _plate(holder)
    posts = [_post(post).translate((post.x, holder.row, holder.plate)) for post in holder.posts]
    knob = _knob(holder).translate((0, holder.knob_y, holder.plate))
    return first.union(together(others)).union(together([*posts, knob]), clean=False)
