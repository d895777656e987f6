"""Running every check of a design."""

import math
from collections.abc import Callable, Iterable, Iterator

from ttt_gen.checks import joints, latch, scenes  # noqa: F401 - each registers its kinds of requirement
from ttt_gen.checks.bench import Bench, BrokenMesh, measure, result
from ttt_gen.checks.parts import check_part
from ttt_gen.checks.report import Report, margins
from ttt_gen.checks.result import Result
from ttt_gen.measure.body import Body
from ttt_models.design import Design
from ttt_models.requirements import Assembly, Between, Requirement


def _attempt(need: Requirement, bench: Bench) -> Iterator[Result]:
    try:
        yield from measure(need, bench)
    except BrokenMesh as broken:
        yield result(need, math.nan, 0, True, note=f"{broken} is not a closed solid", fix=f"repair {broken}", pieces=())


def _parts(need: Requirement, design: Design) -> set[str]:
    """The parts that must exist before a requirement can be measured."""
    if isinstance(need, Between):
        return {piece.part for piece in need.moving + need.fixed}
    return {piece.part for piece in design.scenes[need.scene]} if isinstance(need, Assembly) else set()


def _worst_cases(results: Iterable[Result]) -> list[Result]:
    worst: dict[tuple[str, str], Result] = {}
    for found in results:
        key = (found.id, found.subject)
        if key not in worst or found.margin < worst[key].margin:
            worst[key] = found
    return list(worst.values())


def check(design: Design, load: Callable[[str], Body], progress: Callable[[str], None] = lambda _: None) -> Report:
    """Each joint is measured as soon as its parts are, since `load` may still be waiting for the later ones."""
    bench, results, ready = Bench(design, load), list[Result](), set[str]()
    waiting = list(design.requirements)
    for part in design.in_making_order:
        progress(f"measuring {part.name}")
        results += check_part(part, bench)
        ready.add(part.name)
        later = []
        for need in waiting:
            parts = _parts(need, design)
            if (parts and parts <= ready) or len(ready) == len(design.parts):
                results += _attempt(need, bench)
            else:
                later.append(need)
        waiting = later

    results = _worst_cases(results)
    ranges = margins(results, design.settings.clearance)
    fix = "see this joint's other checks"
    results += [Result("margin", f"wall error that {m.joint} survives", m.least, 0, True, fix=fix) for m in ranges]
    order = list(dict.fromkeys(["mesh", *(need.id for need in design.requirements), *(found.id for found in results)]))
    return Report(tuple(sorted(results, key=lambda found: order.index(found.id))), tuple(ranges))
