"""The forces and strain of a joint's springs against their limits, and how much printing error each limit allows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ttt_gen.checks.limits import FAT, THIN, holding, widest_error
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, at_most, unmeasured
from ttt_gen.checks.spring_forces import Forces, measured
from ttt_models.description.requirements import Catch, Click
from ttt_models.physics.printing import HOLDING_DEPTH


class _Limit(NamedTuple):
    name: str
    of: Callable[[Forces], float]
    bound: Callable[..., Result]
    value: float
    threat: int  # which way a printer's error takes it toward its limit
    unit: str = "N"

    def judged(self, requirement: Catch | Click, forces: Forces) -> Result:
        what = f"estimated {self.name} of {{}}"
        found = self.bound(requirement, self.of(forces), self.value, measure=what, unit=self.unit)
        error = widest_error(
            self.threat, lambda error: replace(found, measured=self.of(forces.fattened(error))).margin >= 0
        )
        thin, fat = (error, math.inf) if self.threat == THIN else (-math.inf, error)
        return replace(found, joint=requirement.joint, thin=thin, fat=fat)


def _limits(requirement: Catch | Click, forces: Forces) -> Iterator[_Limit]:
    material = forces.printer.material
    yield _Limit("least press-in force", Forces.closing, at_least, requirement.closing[0], THIN)
    yield _Limit("most press-in force", Forces.closing, at_most, requirement.closing[1], FAT)
    if requirement.opening[0]:
        yield _Limit("least opening force", Forces.lightest_squeeze, at_least, requirement.opening[0], THIN)
    if forces.play:
        yield _Limit(
            "shallowest hook, at the end of the play,", Forces.shallowest_hook, at_least, HOLDING_DEPTH, THIN, "mm"
        )
    opening = Forces.firmest_press if isinstance(requirement, Click) else Forces.pull
    yield _Limit("opening force", opening, at_most, requirement.opening[1], FAT)
    yield _Limit("spare travel", Forces.spare_travel, at_least, 0.0, FAT, "mm")
    yield _Limit("strain along the layers", Forces.strain_along, at_most, material.strain_along, FAT, "%")
    if requirement.posts:
        yield _Limit("strain across the layers", Forces.strain_across, at_most, material.strain_across, FAT, "%")


@measure.register
def _springs(requirement: Catch | Click, meshes: Meshes) -> Iterator[Result]:
    if (forces := measured(requirement, meshes)) is None:
        note = "a spring is broken or missing, or a hook catches nothing"
        yield unmeasured(requirement, measure="springs of {}", note=note)
        return
    yield from (limit.judged(requirement, forces) for limit in _limits(requirement, forces))
    if isinstance(requirement, Catch):
        yield from holding(requirement, meshes, lambda error: forces.fattened(error).hold())
