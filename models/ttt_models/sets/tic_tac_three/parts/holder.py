"""cone-case: a holder, which carries one player's cones."""

from __future__ import annotations

import math

from ttt_models.geometry import cq
from ttt_models.geometry.outline import Outline, rectangle
from ttt_models.geometry.solids import layered, prism, revolved, rotated, together
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER
from ttt_models.sets.tic_tac_three.sizes.holder import TONGUE, Collar, Holder, Knob, Post, Stop, taper

EASE = 0.3  # the chamfer under the plate
WAIST = 0.25  # how much narrower than a lobe the plate is, at each side
FLAT = 0.5  # where the two holders meet
FILLET = 8.0  # at each side of the tongue
BURIED = 1.0  # the radius of a corner inside a lobe. A sharp one would take three times as long to join
ROUND_ENOUGH = 1.0  # a corner this near to its stack takes a round lobe
TONGUE_INSET = 0.4  # from the plate's edge
STOP_CORNER = 1.2
STOP_EASE = 0.6


def _teardrop(holder: Holder) -> Outline:
    """A lobe that is drawn out along +x, to reach into a corner that is squarer than a cone."""
    further, tip = holder.corner - holder.row, holder.corner_radius
    radius = max(holder.lobe, tip + further / 2)
    half_angle = taper(lobe=holder.lobe, tip=tip, further=further)
    apex = radius / math.sin(half_angle)
    half, rounding = (apex + radius) * math.tan(half_angle), radius - FLAT / 10
    return Outline(((apex, 0, tip), (-radius, half, rounding), (-radius, -half, rounding)))


def _plate(holder: Holder) -> list[cq.Workplane]:
    edge = [(0, -EASE), (FOOT_RELIEF, 0), (holder.plate, 0)]

    def disc(x: float, y: float, radius: float) -> cq.Workplane:
        return revolved([(radius + offset, z) for z, offset in edge]).translate((x, y, 0))

    nose, front, back = holder.gap / 2, holder.row - holder.lobe + WAIST, holder.row + holder.lobe - WAIST
    fillet = min(FILLET, front - nose - holder.stem)
    right = [
        (holder.stem, nose, holder.stem - FLAT),
        (holder.stem, front, fillet),
        (holder.row, front, BURIED),
        (holder.row, back, BURIED),
    ]
    pieces = [layered(Outline((*right, *((-x, y, radius) for x, y, radius in reversed(right)))), edge)]
    for side in (1, -1):
        if holder.corner - holder.row < ROUND_ENOUGH:
            pieces.append(disc(side * holder.corner, holder.corner, holder.corner_radius))
        else:
            pieces.append(
                layered(_teardrop(holder).rotated(90 - 45 * side).shifted(side * holder.row, holder.row), edge)
            )
    return pieces


def _post(post: Post) -> cq.Workplane:
    """A pedestal carries on the flank of the cone that stands on it."""
    foot = post.pedestal_radius + post.pedestal * TAPER
    pedestal = [(foot, 0), (post.pedestal_radius, post.pedestal)] if post.pedestal else []
    tip = (post.radius - post.height * TAPER, post.pedestal + post.height)
    return revolved([*pedestal, (post.radius, post.pedestal), tip])


def _collar(post: Post, collar: Collar) -> cq.Workplane:
    seat, top = post.pedestal, post.pedestal + collar.height
    profile = [
        (collar.inner, seat),
        (collar.outer, seat),
        (collar.outer - collar.height * TAPER, top),
        (collar.inner, top),
    ]
    return cq.Workplane("XZ").polyline(profile).close().revolve()


def _stop(post: Post, stop: Stop) -> cq.Workplane:
    """It is joined to the pedestal right up to the seat, which leaves no notch for a crack to start from."""

    def plan(start: float) -> Outline:
        return rectangle(stop.outer - start, stop.width, STOP_CORNER).shifted((start + stop.outer) / 2, 0)

    seat, top = post.pedestal, post.pedestal + stop.height
    back = layered(plan(stop.inner), [(seat, 0), (top - STOP_EASE, 0), (top, -STOP_EASE)])
    return rotated(together([prism(plan(0), 0, seat), back]), stop.facing)


def _tongue(holder: Holder) -> cq.Workplane:
    """It stiffens the plate under the knob, and stops short of any stack that stands lower."""
    half, nose = holder.stem - TONGUE_INSET, holder.gap / 2 + TONGUE_INSET
    corners = ((-half, nose, half - FLAT), (half, nose, half - FLAT), (half, holder.row, 0), (-half, holder.row, 0))
    tongue = prism(Outline(corners), 0, TONGUE)
    if any(post.x == 0 and post.pedestal < TONGUE + EASE for post in holder.posts):
        return tongue.cut(cq.Workplane(origin=(0, holder.row, 0)).circle(holder.lobe).extrude(TONGUE))
    return tongue


def _knob(knob: Knob) -> cq.Workplane:
    top = (0, knob.centre + knob.head)
    side = [top, (0, TONGUE), (knob.radius, TONGUE), (knob.neck, knob.neck_height), knob.flare]
    return cq.Workplane("XZ").polyline(side).threePointArc((knob.head, knob.centre), top).close().revolve()


def build(holder: Holder) -> cq.Workplane:
    first, *others = _plate(holder)
    posts = [_post(post).translate((post.x, holder.row, 0)) for post in holder.posts]
    stops = [_stop(post, post.stop).translate((post.x, holder.row, 0)) for post in holder.posts if post.stop]
    collars = [_collar(post, post.collar).translate((post.x, holder.row, 0)) for post in holder.posts if post.collar]
    knob = _knob(holder.knob).translate((0, holder.knob_y, 0))
    standing = together([*posts, *collars, *stops, _tongue(holder), knob]).translate((0, 0, holder.plate))
    return first.union(together(others)).union(standing, clean=False)
