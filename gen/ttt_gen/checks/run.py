"""Running every check of a set."""

import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cachetools import LRUCache, cached

# Importing each of these registers its kinds of requirement.
from ttt_gen.checks import (  # noqa: F401
    advice,
    cells,
    clicks,
    engraving,
    handling,
    joints,
    knobs,
    locks,
    loose,
    scenes,
    shutting,
    staking,
    standing,
    strength,
    turning,
)
from ttt_gen.checks.meshes import BrokenMesh, Meshes, measure
from ttt_gen.checks.parts import OfPart, by_itself
from ttt_gen.checks.report import Margin, Report, margins
from ttt_gen.checks.result import Result, at_least, unmeasured
from ttt_gen.measure.body import Body, Load
from ttt_gen.system.about import digest
from ttt_gen.system.sharing import ALONE, Helpers, Job
from ttt_models.description.requirements import Requirement, Retired, Shortfall
from ttt_models.description.specification import Specification
from ttt_models.settings.printer import Bed

MOST_REMEMBERED = 2000  # requirements: about ten sets
NO_BED = Bed(0, 0, 0)  # a joint is the same on every bed, so its answer serves them all

Question = tuple[Specification, Mapping[str, Body]]  # one requirement, and the meshes that it measures
_answered, _lock = LRUCache[str, tuple[Result, ...]](MOST_REMEMBERED), threading.Lock()


def _question(spec: Specification, bodies: Mapping[str, Body]) -> str:
    return digest(repr((spec, [body.digest for body in bodies.values()])).encode())


@cached(_answered, key=_question, lock=_lock)
def _answer(spec: Specification, bodies: Mapping[str, Body]) -> tuple[Result, ...]:
    """To one requirement. It sees nothing but these, so the same question of the same meshes is measured once."""
    (requirement,) = spec.requirements
    try:
        results = list(measure(requirement, Meshes(spec, bodies.__getitem__)))
        figures = list(dict.fromkeys(found.measure for found in results))
        return tuple(replace(found, number=figures.index(found.measure)) for found in results)
    except BrokenMesh as broken:
        fix = f"see the failure of {broken}'s mesh"
        return (unmeasured(requirement, note=f"{broken} is not a closed solid", fix=fix, pieces=()),)


def _asking(requirement: Requirement, spec: Specification, load: Load) -> Question:
    told = spec if isinstance(requirement, OfPart) else replace(spec, printer=replace(spec.printer, bed=NO_BED))
    return told.only(requirement), {part: load(part) for part in sorted(spec.involved(requirement))}


def results_of(requirement: Requirement, spec: Specification, load: Load) -> tuple[Result, ...]:
    return _answer(*_asking(requirement, spec, load))


def _answers(*questions: Question) -> dict[str, tuple[Result, ...]]:
    return {_question(*question): _answer(*question) for question in questions}


def _jobs(
    required: Sequence[Requirement],
    spec: Specification,
    load: Load,
    stage: Callable[[Requirement], str],
) -> list[Job[dict[str, tuple[Result, ...]]]]:
    """Requirements of the same parts go together, as they have much of their measuring in common."""

    def unanswered(group: list[Requirement]) -> tuple[Question, ...]:
        questions = (_asking(requirement, spec, load) for requirement in group)
        return tuple(question for question in questions if _question(*question) not in _answered)

    groups: dict[tuple[frozenset[str], bool], list[Requirement]] = {}
    for requirement in required:
        alone = isinstance(requirement, OfPart)  # its rays give the part's weight and time too, so it is measured here
        groups.setdefault((frozenset(spec.involved(requirement)), alone), []).append(requirement)
    return [Job(stage(group[0]), _answers, partial(unanswered, group), here) for (_, here), group in groups.items()]


def _worst_cases(results: Iterable[Result]) -> Collection[Result]:
    """One line for each figure that several places give. This only shortens the report, and decides nothing."""
    worst: dict[object, Result] = {}
    for found in results:
        if (figure := found.figure) not in worst or found.margin < worst[figure].margin:
            worst[figure] = found
    return worst.values()


def _survives(margin: Margin, results: Iterable[Result]) -> Result:
    """Its pieces are those of the result that limits it."""
    limiting = (found for found in results if found.joint == margin.joint)
    pieces = min(limiting, key=lambda found: min(-found.thin, found.fat)).pieces
    return at_least(Requirement("margin", f"wall error that {margin.joint} survives"), margin.least, 0, pieces=pieces)


def check(
    spec: Specification,
    load: Load,
    progress: Callable[[str], None] = lambda _: None,
    helpers: Helpers = ALONE,
    *,
    altered: Collection[str] = (),
) -> Report:
    """Each joint is measured as soon as its parts are, since `load` may still be waiting for the later ones.

    The parts whose files have been `altered` since their build get the blame for what they fail.
    """
    results, parts, made = list[Result](), {part.name: part for part in spec.parts}, spec.in_making_order
    left_out = [requirement for requirement in spec.requirements if isinstance(requirement, Retired | Shortfall)]
    required = [*map(by_itself, spec.parts), *(each for each in spec.requirements if each not in left_out)]

    def awaited(requirement: Requirement) -> int:
        return max(map(made.index, spec.involved(requirement)), default=0)

    def stage(requirement: Requirement) -> str:
        return f"measuring {made[awaited(requirement)]}"

    required.sort(key=awaited)
    if helpers.count:
        for answers in helpers.run(_jobs(required, spec, load, stage), progress):
            with _lock:
                _answered.update(answers)
    for requirement in required:
        progress(stage(requirement))
        results += results_of(requirement, spec, load)
    without_margins = {each.joint for each in left_out}
    ranges = [margin for margin in margins(results) if margin.joint not in without_margins]
    results = [*_worst_cases(results), *(_survives(margin, results) for margin in ranges)]
    results = list(advice.advised(results, own=[name for name in parts if parts[name].own], altered=altered))
    order = ["mesh", *(each.id for each in spec.requirements), *(found.id for found in results)]
    return Report(
        results=tuple(sorted(results, key=lambda found: order.index(found.id))),
        margins=tuple(ranges),
        solid=not any(load(name).solid.is_empty() for name in parts),
        not_estimated=tuple(
            dict.fromkeys(requirement.subject for requirement in left_out if isinstance(requirement, Retired))
        ),
        shortfalls=tuple(spec.shortfalls),
    )
