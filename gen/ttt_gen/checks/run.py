"""Running every check of a set."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator

# Importing each of these registers its kinds of requirement.
from ttt_gen.checks import catches, cells, engraving, handling, joints, scenes, staking, strength  # noqa: F401
from ttt_gen.checks.format2 import snaps  # noqa: F401
from ttt_gen.checks.meshes import BrokenMesh, Meshes, measure, result
from ttt_gen.checks.parts import check_part
from ttt_gen.checks.report import NOT_SOLID, Report, margins
from ttt_gen.checks.result import Result
from ttt_gen.measure.body import Body
from ttt_models.description.requirements import Requirement
from ttt_models.description.specification import Specification


def _attempt(need: Requirement, meshes: Meshes) -> Iterator[Result]:
    try:
        yield from measure(need, meshes)
    except BrokenMesh as broken:
        yield result(need, math.nan, 0, True, note=f"{broken} {NOT_SOLID}", fix=f"repair {broken}", pieces=())


def _worst_cases(results: Iterable[Result]) -> list[Result]:
    worst: dict[tuple[str, str], Result] = {}
    for found in results:
        key = (found.id, found.subject)
        if key not in worst or found.margin < worst[key].margin:
            worst[key] = found
    return list(worst.values())


def check(
    spec: Specification,
    load: Callable[[str], Body],
    progress: Callable[[str], None] = lambda _: None,
    *,
    alone: Collection[str] | None = None,
) -> Report:
    """Each joint is measured as soon as its parts are, since `load` may still be waiting for the later ones.

    Every part is also measured by itself, or only those named in `alone`.
    """
    meshes, results, parts = Meshes(spec, load), list[Result](), {part.name: part for part in spec.parts}
    waiting = [(need, spec.involved(need)) for need in spec.requirements]
    for name in spec.in_making_order:
        progress(f"measuring {name}")
        results += check_part(parts[name], meshes) if alone is None or name in alone else ()
        waiting = [(need, awaited - {name}) for need, awaited in waiting]
        results += (found for need, awaited in waiting if not awaited for found in _attempt(need, meshes))
        waiting = [(need, awaited) for need, awaited in waiting if awaited]

    results = _worst_cases(results)
    ranges = margins(results)
    fix = "see this joint's other checks"
    results += [Result("margin", f"wall error that {m.joint} survives", m.least, 0, True, fix=fix) for m in ranges]
    order = list(dict.fromkeys(["mesh", *(need.id for need in spec.requirements), *(found.id for found in results)]))
    return Report(tuple(sorted(results, key=lambda found: order.index(found.id))), tuple(ranges))
