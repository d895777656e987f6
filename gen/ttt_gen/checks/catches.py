"""A catch against its limits, and how much printing error each limit allows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most, unmeasured
from ttt_gen.checks.spring_forces import Forces, measured
from ttt_models.description.requirements import Catch
from ttt_models.physics.springs import GRAVITY

WIDEST_ERROR = 0.5  # mm a wall: a margin is not followed further
HALVINGS = 14
THIN, FAT = -1, 1


class _Limit(NamedTuple):
    name: str
    of: Callable[[Forces], float]
    value: float
    floor: bool
    threat: int | None  # which way a printer's error takes it toward its limit; None if the joint would still work
    unit: str = "N"

    def kept(self, forces: Forces) -> bool:
        return self.of(forces) >= self.value if self.floor else self.of(forces) <= self.value

    def widest_error(self, way: int, forces: Forces) -> float:
        good, bad = 0.0, way * WIDEST_ERROR
        if not self.kept(forces):
            return -way * 1e-3
        if self.kept(forces.fattened(bad)):
            return way * math.inf
        for _ in range(HALVINGS):
            middle = (good + bad) / 2
            good, bad = (middle, bad) if self.kept(forces.fattened(middle)) else (good, middle)
        return good


def _limits(need: Catch, forces: Forces, load: float) -> Iterator[_Limit]:
    material, pressed = forces.printer.material, need.opens == "press"
    yield _Limit("least press-in force", Forces.closing, need.closing[0], True, THIN)
    yield _Limit("most press-in force", Forces.closing, need.closing[1], False, FAT)
    yield _Limit("hold", Forces.hold, max(need.least_hold, min(load, need.heaviest or load)), True, THIN)
    if need.firm_hold:
        yield _Limit("hold against a thumb", Forces.hold, need.firm_hold, True, None)
    if need.opening[0]:
        yield _Limit(
            "least opening force", Forces.lightest_press if pressed else Forces.pull, need.opening[0], True, None
        )
    yield _Limit("opening force", Forces.firmest_press if pressed else Forces.pull, need.opening[1], False, FAT)
    yield _Limit("spare travel", Forces.spare_travel, 0.0, True, FAT, "mm")
    yield _Limit("strain along the layers", Forces.strain_along, material.strain_along, False, FAT, "%")
    if need.posts:
        yield _Limit("strain across the layers", Forces.strain_across, material.strain_across, False, FAT, "%")


@measure.register
def _catch(need: Catch, meshes: Meshes) -> Iterator[Result]:
    forces = measured(need, meshes)
    if forces is None:
        note = "a spring is broken or missing, or a hook catches nothing"
        yield unmeasured(need, subject=f"springs of {need.subject}", note=note)
        return
    load = need.times * meshes.grams(need.carries) * GRAVITY
    for limit in _limits(need, forces, load):
        subject = f"estimated {limit.name} of {need.subject}"
        bound, fix = (at_least if limit.floor else at_most), f"{'raise' if limit.threat == FAT else 'lower'} {need.fit}"
        found = bound(need, limit.of(forces), limit.value, subject=subject, unit=limit.unit, fix=fix)
        if limit.threat == THIN:
            found = replace(found, joint=need.joint, thin=limit.widest_error(THIN, forces))
        elif limit.threat == FAT:
            found = replace(found, joint=need.joint, fat=limit.widest_error(FAT, forces))
        yield found
    if 0 < need.heaviest < load:
        warning = need.too_heavy if forces.hold() < load else ""
        subject = f"estimated hold of {need.subject}, against {need.times:g} times what hangs from it"
        yield at_least(need, forces.hold(), load, subject=subject, unit="N", advice=True, warning=warning)
