"""How much printing error an estimate allows, and what is asked of a joint that things hang from."""

import math
from collections.abc import Callable, Iterator
from itertools import filterfalse

from ttt_gen.checks.meshes import Meshes
from ttt_gen.checks.result import Result, at_least
from ttt_models.description.requirements import Holding
from ttt_models.physics.springs import GRAVITY

WIDEST_ERROR = 0.5  # mm a wall: a margin is not followed further
STRIDES = 20  # toward that, as a joint that fails at one error may work again at a larger one
HALVINGS = 8
THIN, FAT = -1, 1


def widest_error(way: int, works: Callable[[float], bool]) -> float:
    """The wall error, that way, up to which a joint works."""
    errors = [way * WIDEST_ERROR * step / STRIDES for step in range(STRIDES + 1)]
    if (bad := next(filterfalse(works, errors), None)) is None:
        return way * math.inf
    if not bad:
        return -way * 1e-3
    good = bad - errors[1]
    for _ in range(HALVINGS):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if works(middle) else (good, middle)
    return good


def holding(
    requirement: Holding, meshes: Meshes, hold: Callable[[float], float], **details: object
) -> Iterator[Result]:
    """`hold` gives the newtons at each wall error."""
    load, held = requirement.times * meshes.grams(requirement.carries) * GRAVITY, hold(0.0)
    least, what = max(requirement.least_hold, min(load, requirement.heaviest or load)), "estimated hold of {}"
    thin = widest_error(THIN, lambda error: hold(error) >= least)
    yield at_least(requirement, held, least, measure=what, unit="N", thin=thin, **details)
    if load > least:
        what += f", against {requirement.times:g} times what hangs from it"
        warning = requirement.too_heavy if held < load else ""
        yield at_least(requirement, held, load, measure=what, unit="N", advice=True, warning=warning)
