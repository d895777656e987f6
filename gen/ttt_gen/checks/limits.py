"""How much printing error an estimate allows, and what is asked of a joint that things hang from."""

import math
from collections.abc import Callable, Iterator

from ttt_gen.checks.meshes import Meshes
from ttt_gen.checks.result import Result, at_least
from ttt_models.description.requirements import Holding
from ttt_models.physics.springs import GRAVITY

WIDEST_ERROR = 0.5  # mm a wall: a margin is not followed further
HALVINGS = 12
THIN, FAT = -1, 1


def widest_error(way: int, works: Callable[[float], bool]) -> float:
    """The wall error, that way, up to which a joint works."""
    good, bad = 0.0, way * WIDEST_ERROR
    if not works(good):
        return -way * 1e-3
    if works(bad):
        return way * math.inf
    for _ in range(HALVINGS):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if works(middle) else (good, middle)
    return good


def holding(need: Holding, meshes: Meshes, hold: Callable[[float], float], **details: object) -> Iterator[Result]:
    """`hold` gives the newtons at each wall error."""
    load, held = need.times * meshes.grams(need.carries) * GRAVITY, hold(0.0)
    least, subject = max(need.least_hold, min(load, need.heaviest or load)), f"estimated hold of {need.subject}"
    thin = widest_error(THIN, lambda error: hold(error) >= least)
    yield at_least(need, held, least, subject=subject, unit="N", joint=need.joint, thin=thin, **details)
    if load > least:
        subject, warning = (
            f"{subject}, against {need.times:g} times what hangs from it",
            need.too_heavy if held < load else "",
        )
        yield at_least(need, held, load, subject=subject, unit="N", advice=True, warning=warning)
