"""A snap's forces and strain, estimated from its fingers and hooks as the meshes have them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ttt_gen.checks.format2 import finger as fingers
from ttt_gen.checks.format2 import springs
from ttt_gen.checks.format2.finger import Finger
from ttt_gen.checks.format2.springs import Spring
from ttt_gen.checks.joints import catches
from ttt_gen.checks.meshes import Meshes, measure, result
from ttt_gen.checks.result import Result
from ttt_gen.measure import pairs
from ttt_gen.measure.body import Placed
from ttt_models.description.requirements import Snap
from ttt_models.description.scene import Piece, Zone
from ttt_models.physics import printing

WIDEST_ERROR = 0.5  # mm a wall: a margin is not followed further
CLEAR_OF_HOOK = 3.0  # mm above a barb, where the wall that it faces is plain


class _Figure(NamedTuple):
    name: str
    of: Callable[[springs.FingerSnap], float]
    limit: float
    at_least: bool
    unit: str = "N"

    def within(self, snap: springs.FingerSnap) -> bool:
        return self.of(snap) >= self.limit if self.at_least else self.of(snap) <= self.limit


def _seen_from(zone: Zone, piece: Piece, meshes: Meshes) -> Placed:
    return Placed(meshes.body(piece.part), zone.pose.inverse() @ piece.pose)


def _spring(need: Snap, zone: Zone, hook: float, meshes: Meshes) -> tuple[Spring, Finger] | None:
    finger = fingers.find(_seen_from(zone, need.sprung, meshes).solid)
    if finger is None or hook <= 0:
        return None
    # Going out, a barb on the moving piece leads with the face that looks that way, and a fixed one with the other.
    upward = (need.sprung in need.moving) == (zone.pose.inverse().turned(need.direction)[2] > 0)
    catch, lead = (finger.above, finger.below) if upward else (finger.below, finger.above)
    printed = hook + printing.swell(meshes.spec.printer.clearance)
    spring = Spring(
        give=finger.give, thickness=finger.thickness, stress=finger.stress, hook=printed, lead=lead, catch=catch
    )
    if not need.on_walls:
        return spring, finger
    mate = (need.fixed if need.sprung in need.moving else need.moving)[0]
    if (wall := fingers.wall(_seen_from(zone, mate, meshes).solid, CLEAR_OF_HOOK)) is None:
        return None
    return replace(spring, wall=wall.thickness, wall_give=springs.wall_give(**vars(wall))), finger


def measured(need: Snap, meshes: Meshes) -> tuple[springs.FingerSnap, list[Finger]] | None:
    """None unless every barb is on a free finger, and catches."""
    printer, hooks = meshes.spec.printer, catches(need, meshes, need.direction, need.zones)
    found = [
        _spring(need, zone, float(np.ptp(hook[:, 0])), meshes) for zone, hook in zip(need.zones, hooks, strict=True)
    ]
    if not all(found):
        return None
    play = 0.0
    if need.guides:
        gap = min(pairs.gap(*pair, within=need.guides, without=need.unguided) for pair in meshes.pairs(need))
        play = max(1e-6, min(gap, 10.0) - printing.swell(printer.clearance))
    each, beams = zip(*filter(None, found), strict=True)
    return springs.FingerSnap(
        springs=each, opens=need.opens, material=printer.material, nozzle=printer.nozzle, play=play
    ), list(beams)


def _figures(need: Snap, meshes: Meshes) -> list[_Figure]:
    material = meshes.spec.printer.material
    hold = max(need.least_hold, need.times * meshes.grams(need.carries) * springs.GRAVITY)
    figures = [
        _Figure("least press-in force", lambda snap: snap.closing, need.closing[0], True),
        _Figure("most press-in force", lambda snap: snap.closing, need.closing[1], False),
        _Figure("hold", lambda snap: snap.hold, hold, True),
        _Figure("opening force", lambda snap: snap.opening, need.most_opening, False),
        _Figure("strain along the layers", lambda snap: snap.strain_along, material.strain_along, False, "%"),
    ]
    across = _Figure("strain across the layers", lambda snap: snap.strain_across, material.strain_across, False, "%")
    return figures + [across] * need.on_walls


def _furthest(way: int, figure: _Figure, snap: springs.FingerSnap) -> float:
    """The wall error, that way, at which a figure leaves its limit."""
    good, bad = 0.0, way * WIDEST_ERROR
    if figure.within(snap.fattened(bad)):
        return way * math.inf
    if not figure.within(snap):
        return -way * 1e-3
    for _ in range(14):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if figure.within(snap.fattened(middle)) else (good, middle)
    return good


def _spare_room(spring: Spring, finger: Finger, swell: float) -> float:
    """Behind the tip, with the barb pushed clear. A cantilever's end runs on straight, at 1.5 times the mean slope."""
    bent = spring.hook * spring.give / (spring.give + spring.wall_give)
    return finger.room - swell - bent * (1 + 1.5 * finger.overhang / finger.length)


@measure.register
def _snap(need: Snap, meshes: Meshes) -> Iterator[Result]:
    found = measured(need, meshes)
    if found is None:
        note = "a barb is missing, catches nothing, or is on no free finger"
        yield result(need, math.nan, 0, True, subject=f"springs of {need.subject}", note=note)
        return
    (snap, beams), swell = found, printing.swell(meshes.spec.printer.clearance)
    for figure in _figures(need, meshes):
        way = -1 if figure.at_least else 1  # thin walls weaken a snap, and fat ones stiffen it
        end = {"thin" if figure.at_least else "fat": _furthest(way, figure, snap)}
        subject = f"estimated {figure.name} of {need.subject}"
        yield result(
            need,
            figure.of(snap),
            figure.limit,
            figure.at_least,
            subject=subject,
            unit=figure.unit,
            joint=need.joint,
            **end,
        )
    room = min(_spare_room(spring, finger, swell) for spring, finger in zip(snap.springs, beams, strict=True))
    fat = room / 4.4  # fat walls narrow the slot by twice their error, and bend the tip a little over twice it further
    yield result(need, room, 0, True, subject=f"room behind the fingers of {need.subject}", joint=need.joint, fat=fat)
    if need.opens != "pull":
        subject = f"estimated straight pull that opens {need.subject}"
        yield result(need, snap.straight_pull, need.most_opening, False, subject=subject, unit="N", advice=True)
