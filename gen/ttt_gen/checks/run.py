"""Running every check of a set."""

from collections.abc import Callable, Collection, Iterable, Iterator

# Importing each of these registers its kinds of requirement.
from ttt_gen.checks import (  # noqa: F401
    catches,
    cells,
    engraving,
    handling,
    joints,
    knobs,
    locks,
    loose,
    own,
    scenes,
    staking,
    strength,
    turning,
)
from ttt_gen.checks.meshes import BrokenMesh, Meshes, measure
from ttt_gen.checks.parts import check_part
from ttt_gen.checks.report import Margin, Report, margins
from ttt_gen.checks.result import Result, at_least, unmeasured
from ttt_gen.measure.body import Body
from ttt_models.description.requirements import Requirement, Retired
from ttt_models.description.specification import Specification


def _attempt(need: Requirement, meshes: Meshes) -> Iterator[Result]:
    try:
        yield from measure(need, meshes)
    except BrokenMesh as broken:
        yield unmeasured(need, note=f"{broken} is not a closed solid", fix=f"repair {broken}", pieces=())


def _worst_cases(results: Iterable[Result]) -> Collection[Result]:
    """One line for each figure that several places give. This only shortens the report, and decides nothing."""
    worst: dict[object, Result] = {}
    for found in results:
        figure = (found.id, found.subject, found.unit, found.floor, found.advice)
        if figure not in worst or found.margin < worst[figure].margin:
            worst[figure] = found
    return worst.values()


def _survives(margin: Margin) -> Result:
    need = Requirement("margin", f"wall error that {margin.joint} survives", fix="see this joint's other checks")
    return at_least(need, margin.least, 0)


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
    retired = [need for need in spec.requirements if isinstance(need, Retired)]
    waiting = [(need, spec.involved(need)) for need in spec.requirements if not isinstance(need, Retired)]
    for name in spec.in_making_order:
        progress(f"measuring {name}")
        results += check_part(parts[name], meshes) if alone is None or name in alone else ()
        waiting = [(need, awaited - {name}) for need, awaited in waiting]
        results += (found for need, awaited in waiting if not awaited for found in _attempt(need, meshes))
        waiting = [(need, awaited) for need, awaited in waiting if awaited]

    ranges = [margin for margin in margins(results) if all(need.joint != margin.joint for need in retired)]
    results = [
        *own.advised(_worst_cases(results), [name for name in parts if parts[name].own]),
        *map(_survives, ranges),
    ]
    order = list(dict.fromkeys(["mesh", *(need.id for need in spec.requirements), *(found.id for found in results)]))
    return Report(
        results=tuple(sorted(results, key=lambda found: order.index(found.id))),
        margins=tuple(ranges),
        solid=not any(load(name).solid.is_empty() for name in parts),
        not_estimated=tuple(dict.fromkeys(need.subject for need in retired)),
    )
