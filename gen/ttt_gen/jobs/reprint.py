"""Reprinting from a built folder or a download: reading what is asked, and writing the new set with its reprint/."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller
from ttt_gen.jobs import build, owned, replacing
from ttt_gen.jobs.owned import Owned
from ttt_gen.jobs.renewing import Renewal, Wish, renewed
from ttt_gen.jobs.request import Request, package_name, resolve
from ttt_gen.output import colour_advice, pages, plate_files
from ttt_gen.output.folder import OutputFolder
from ttt_gen.plates.order import MOST_COPIES, Order
from ttt_gen.stored import finding, manifest
from ttt_gen.system import sources
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.reading import keys
from ttt_models.settings.own import OWN

NOTE = f"{manifest.REPRINT}/README.txt"


def _to_print(renewal: Renewal, project: Mapping[str, Any] | None, progress: Progress) -> dict[str, bytes]:
    """The files of reprint/."""
    design, load, names = renewal.new.design, renewal.new.load, build.stl_names(renewal.new.design)
    files = {names[part.name]: load(part.name).data for part in renewal.print_list}
    plates = plate_files.make(design, load, renewal.to_print, progress, title=design.name, theirs=project)
    written = manifest.PROJECT if manifest.PROJECT in plates.files else ""
    note = pages.render(
        "reprint.txt",
        design.settings.language,
        renewal=renewal,
        design=design,
        names=names,
        plates=[(record, colour_advice.of(record, design, project=written)) for record in plates.records],
        project=written,
        for_every_plate=colour_advice.for_every_plate(design),
        project_notes=plates.notes,
    )
    return {f"{manifest.REPRINT}/{name}": data for name, data in (files | plates.files).items()} | {NOTE: note}


def files_of(
    renewal: Renewal,
    today: Checked,
    options: build.Options,
    progress: Progress,
    steps: Mapping[str, bytes] | None = None,
) -> dict[str, bytes]:
    """The whole new set, and what to print now. Its pictures are of today's design, as its guide's words are."""
    from ttt_gen.checks.run import check
    from ttt_gen.output import documents

    new, resolved = renewal.new, renewal.new.resolved
    checked = Checked(new.design, new.load, check(new.design, new.load, progress, today.helpers), today.helpers)
    if not checked.report.passed and not options.draft:
        raise ChecksFailed(checked)
    pictures = None if options.only_stl else documents.draw(resolved.guide(), today, progress)
    whole = build.make(resolved, checked, options, progress, steps=steps, pictures=pictures, earlier=new.earlier)
    return whole | (_to_print(renewal, resolved.project, progress) if renewal.to_print else {})


def options_of(record: Mapping[str, Any]) -> build.Options:
    """Those that a set was built with, but for any choice of parts: a reprint always leaves the whole set."""
    files, order = manifest.listed(record), record.get("order")
    copies = order.get("copies") if isinstance(order, dict) else 1
    return build.Options(
        only_stl=bool(files) and "guide.html" not in files,
        step=any(name.startswith("step/") for name in files),
        draft=bool(record.get("draft")),
        order=Order(copies if isinstance(copies, int) and 1 <= copies <= MOST_COPIES else 1),
    )


@dataclass
class Reprint:
    """One command's work. Nothing is modelled until something needs it, and nothing is written before `write`."""

    path: Path
    request: Request
    complaints: Mapping[str, str]  # by the key of the setting that cures each
    lost: str
    upgrade: bool
    modeller: Modeller
    progress: Progress

    @cached_property
    def owned(self) -> Owned:
        if found := owned.opened(self.path):
            return found
        self.progress.caution(f"{self.path} has no manifest, so its set is taken to be what its config builds today.")
        resolved = resolve(Request(str(self.path)))
        return Owned.of(resolved, self.modeller.check(resolved.design(), self.progress))

    @cached_property
    def options(self) -> build.Options:
        return options_of(self.owned.record)

    @cached_property
    def wish(self) -> Wish:
        request = replace(self.request, config=str(self.path))
        asked = resolve(request, buildable=False)
        if self.complaints or self.upgrade or not self.lost or asked.settings != self.owned.resolved.settings:
            asked = resolve(request)  # today's design need not allow a set that only lacks a piece
        settings = asked.settings
        for key, complaint in self.complaints.items():
            settings = settings.changed({key: tuning.cured(asked.game, settings, key, complaint)})
        return Wish(replace(asked, settings=settings), self.lost, self.upgrade, self.options.order.copies)

    @property
    def changes(self) -> dict[str, tuple[Any, Any]]:
        """Each setting's old and new value."""
        old, new = self.owned.resolved.settings.values, self.wish.resolved.settings.values
        return {key: (old.get(key), value) for key, value in new.items() if old.get(key) != value and key != OWN.key}

    @property
    def redraws(self) -> list[str]:
        """What a maker must change by hand before this tuning can be had."""
        asked, old = self.wish.resolved, self.owned.resolved.settings
        tuned = {
            key: before
            for key, (before, _) in self.changes.items()
            if key.startswith(keys.TUNING) and key in old.values
        }
        untouched = asked.settings[OWN] and asked.settings[OWN] == old[OWN]
        return tuning.redraws(asked.game, asked.settings.changed(tuned), asked.settings) if untouched else []

    @cached_property
    def today(self) -> Checked:
        design = self.wish.resolved.design()
        ready = build.reusable(design, self.owned.record, self.owned.files.get)
        checked = self.modeller.measure(design, self.progress, ready)
        if not checked.report.passed and not self.options.draft:
            raise ChecksFailed(checked)
        return checked

    @cached_property
    def renewal(self) -> Renewal:
        return renewed(self.owned, self.wish, None if self.wish.is_only_a_loss(self.owned) else self.today)

    @cached_property
    def home(self) -> Path:
        """Where the set lives from now on, unless its owner says."""
        with sources.opened(self.path) as source:
            folder = self.path / finding.set_in(source, self.path)
        if self.path.is_dir() and os.access(folder, os.W_OK):
            return finding.kept_from(folder) or folder
        return Path("out", package_name(self.path))

    def has_moved_on(self, out: Path) -> bool:
        """Whether that folder has a later state of this set, which writing there would undo."""
        if self.owned.identity not in manifest.earlier(OutputFolder(out).last):
            return False
        later = owned.opened(out)
        return bool(later and later.identity != self.renewal.new.identity)

    def write(self, out: Path) -> Path | None:
        """Gives where the set that was there is kept."""
        folder, renewal = OutputFolder(out), self.renewal
        if renewal.new is self.owned and self.owned.files:
            whole = {
                name: data for name, data in self.owned.files.items() if not name.startswith(f"{manifest.REPRINT}/")
            }
            files = whole | _to_print(renewal, self.wish.resolved.project, self.progress)
        else:
            today = self.today
            steps = build.step_files(renewal.new.design, self.modeller, self.progress) if self.options.step else {}
            self.modeller.rest()
            files = files_of(renewal, today, self.options, self.progress, steps)
        return replacing.put(folder, files, printed=True)
