"""The files of a download's spare parts."""

from collections.abc import Iterator
from dataclasses import replace

from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs.planner import Wish, plan
from ttt_gen.stored.printed import PrintedSet
from ttt_gen.system.progress import Progress
from ttt_models import spare_parts, tuning
from ttt_models.reading.resolve import Resolved
from ttt_models.spare_parts import Spare


def start(resolved: Resolved, modeller: Modeller) -> None:
    """Set the kernel to work on a set and its spares, so that it runs ahead of the checks."""
    modeller.model(resolved.design())
    for spare in spare_parts.spares(resolved.game, resolved.settings):
        modeller.model(tuning.designed(spare.game, spare.settings))


def make(
    resolved: Resolved, stem: str, modeller: Modeller, progress: Progress
) -> Iterator[tuple[Spare, dict[str, bytes]]]:
    """Each has a file for each of its parts, named by `stem`, that part, and what it cures."""
    start(resolved, modeller)
    printed = PrintedSet.of(resolved, modeller.check(resolved.design(), progress))
    for spare in spare_parts.spares(resolved.game, resolved.settings):
        listed = plan(printed, Wish(replace(resolved, settings=spare.settings)), modeller, progress).now
        yield spare, {f"{stem}_{part.name}_{spare.label}.stl": listed.load(part.name).data for part in listed.parts}
