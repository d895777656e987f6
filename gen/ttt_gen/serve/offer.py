"""What a tab's choices come to: a measured set, what is to be printed of it, and the zip that holds that."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from ttt_gen.cad import tasks
from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.jobs import build, planner, reprint, wishing
from ttt_gen.output.print_lists import PrintList
from ttt_gen.output.totals import Totals, painting, totals
from ttt_gen.plates.order import Order
from ttt_gen.serve import mending
from ttt_gen.serve.choices import COPIES, PARTS, Choices, Mending
from ttt_gen.stored.printed import PrintedSet
from ttt_gen.system import memory
from ttt_gen.system.progress import Progress
from ttt_models.errors import UserError, about
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import PRINTER_NAME

_packing = threading.Lock()  # the PDF writer keeps global state


@dataclass(frozen=True)
class Offer:
    resolved: Resolved
    checked: Checked
    options: build.Options
    now: PrintList
    name: str  # of its zip
    modeller: Modeller
    plan: planner.Plan | None = None  # the rest is only for a set that is being mended
    gains: Sequence[str] = ()  # of an upgrade

    @cached_property
    def total(self) -> Totals | None:
        """Of what is to be printed, on the printer that is to print it."""
        listed = replace(self.checked, design=self.now.design, load=self.now.load)
        return totals(listed, self.now.pieces) if self.now.pieces and listed.report.solid else None

    @property
    def warnings(self) -> list[str]:
        found = [*self.resolved.warnings, *self.checked.report.warnings, *(painting(self.total) if self.total else ())]
        if self.plan:
            found += [*self.plan.wish.cautions, *(about(PRINTER_NAME, each) for each in self.plan.cautions)]
            found += self.plan.wish.elsewhere.warnings if self.plan.wish.elsewhere else ()
        return found

    @cached_property
    def files(self) -> dict[str, bytes]:
        """All that `build` would write, or `reprint`."""
        with _packing:
            quiet = Progress(quiet=True)
            # A reprint asks for the coupon again, and then finds its meshes made.
            coupon = build.start_coupon(self.resolved, self.modeller, (self.plan.old.files if self.plan else {}).get)
            self.modeller.kernel.stop(finish=True)  # CadQuery and the pictures together would take over a gigabyte
            try:
                if self.plan:
                    return reprint.files(self.plan, self.options, self.modeller, quiet)
                return build.make(self.resolved, self.checked, self.options, quiet, extras=coupon(quiet))
            finally:
                memory.give_back()
                self.modeller.kernel.submit(tasks.load_cadquery)

    def moved_on(self, choices: Choices) -> Choices:
        """Once all that it lists has been printed."""
        if self.plan and self.plan.steps[-1].asked:
            choices = mending.of_files(self.files, self.name, self.options.order.copies)
        return choices.mended(printed=True)


def _made(choices: Choices, resolved: Resolved, modeller: Modeller, still_wanted: Callable[..., None]) -> Offer:
    design, typed = resolved.design(), choices.shown
    copies = re.fullmatch(r"\s*([0-9]{1,4})?\s*", typed[COPIES.key])
    order = Order.of(design, int(copies[1] or 1) if copies else 0, typed[PARTS.key].strip())
    load = modeller.model(design)
    checked = Checked.of(design, load, still_wanted, modeller.helpers)
    now = PrintList(design, load, order.pieces(design), resolved.project if checked.report.passed else None)
    now = now.prepared() if now.project else now
    return Offer(resolved, checked, build.Options(order=order), now, f"{design.prefix}.zip", modeller)


@lru_cache(maxsize=8)
def _gains(zip: Path, settings: Settings, modeller: Modeller) -> Sequence[str]:
    old = mending.opened(zip)
    return planner.shortfalls(old, settings, modeller, Progress(quiet=True)) if old else ()


def _mended(choices: Choices, asked: Mending, modeller: Modeller, still_wanted: Callable[..., None]) -> Offer:
    wish, quiet = mending.wish(choices), Progress(quiet=True)
    if not (old := mending.opened(mending.path(asked))):
        assumed = mending.as_built(asked)
        old = replace(PrintedSet.of(assumed, modeller.check(assumed.design(), quiet)), copies=asked.copies)
    if redraws := wishing.redraws(old, wish.resolved):
        raise UserError(f"{' '.join(redraws)} Do that in the zip's own/ folder, and open it again.")
    plan = planner.plan(old, wish, modeller, quiet)
    design, load = plan.new.design, plan.new.load
    plan.earlier.prepared()
    stem = re.sub(r"(-step-\d+.*| ?\(\d+\))$", "", Path(asked.name).stem) or design.prefix
    step = re.findall(r"\w+", re.sub(r"\(.*?\)", "", f"step {len(plan.steps)} {plan.steps[-1].asked.lower()}"))
    return Offer(
        resolved=wish.resolved,
        checked=Checked.of(design, load, still_wanted, modeller.helpers),
        options=replace(reprint.options_of(old.record), order=Order(old.copies)),
        now=plan.now.prepared(),
        name=f"{stem}-{'-'.join(step[:12])}.zip",
        modeller=modeller,
        plan=plan,
        gains=_gains(mending.path(asked), wish.resolved.settings, modeller),
    )


def of(choices: Choices, resolved: Resolved, modeller: Modeller, still_wanted: Callable[..., None]) -> Offer:
    if choices.mending:
        return _mended(choices, choices.mending, modeller, still_wanted)
    return _made(choices, resolved, modeller, still_wanted)
