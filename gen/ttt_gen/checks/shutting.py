"""Whether hooks go right home, wherever a printed joint happens to be shut.

The faces that hold a joint shut lie one over the other. Sag, fat walls and a shift along their slope each close the
gap between them. Where they would overlap, the spring is held back: a little on a ramp, and wholly on a square face.
"""

import math
from collections.abc import Iterator

from ttt_gen.checks import spring_forces
from ttt_gen.checks.joints import overlaps
from ttt_gen.checks.limits import FAT, THIN, widest_error
from ttt_gen.checks.locks import SLIP, facing
from ttt_gen.checks.meshes import Meshes, measure
from ttt_gen.checks.result import Result, at_least, unmeasured
from ttt_gen.measure.bearing import Bearing
from ttt_models.description.requirements import Engaged

WHAT = "share of its depth that the worst hook of {} reaches"


def _held_back(bearing: Bearing, *, sag: float, shift: float, closed: float) -> float:
    """`closed` is how much nearer than drawn two upright faces print."""
    across, along, _ = bearing.force
    overlap = sag + shift * abs(along) + closed * math.hypot(across, along) - bearing.gap
    if overlap <= 0:
        return 0.0
    return overlap / bearing.lean if math.atan(bearing.lean) > SLIP else math.inf


@measure.register
def _engaged(requirement: Engaged, meshes: Meshes) -> Iterator[Result]:
    caught = overlaps(requirement, meshes, requirement.direction, requirement.hooks)
    each = [facing(requirement, hook, bounds, meshes) for hook, bounds in zip(requirement.hooks, caught, strict=True)]
    if not all(each):
        yield unmeasured(requirement, measure=WHAT, note="a hook catches nothing")
        return
    usual = meshes.overextrusion + min(high[0] - low[0] for low, high in caught)
    plays = [spring_forces.printed_play(requirement, gaps, meshes) for gaps in (requirement.across, requirement.along)]

    def share(error: float) -> float:
        across, along = (max(0.0, play - 2 * error) for play in plays)
        printed = {"sag": requirement.sag, "shift": along, "closed": meshes.overextrusion + 2 * error}
        held = max(_held_back(bearing, **printed) for bearings in each for bearing in bearings)
        reach = usual + 2 * error - across
        return 100 * min(1.0, max(0.0, reach - held) / max(min(usual, reach), 1e-9))

    thin, fat = (widest_error(way, lambda error: share(error) >= requirement.least) for way in (THIN, FAT))
    where = requirement.hooks[0].pose.origin
    yield at_least(requirement, share(0.0), requirement.least, measure=WHAT, unit="%", where=where, thin=thin, fat=fat)
