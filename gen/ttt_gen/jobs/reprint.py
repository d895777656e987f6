"""The files of a reprint, and the folder that they go in."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller
from ttt_gen.jobs import build
from ttt_gen.jobs.planner import Plan
from ttt_gen.jobs.request import Request, package_name, resolve
from ttt_gen.output import print_lists
from ttt_gen.output.folder import OutputFolder
from ttt_gen.plates.order import Order
from ttt_gen.stored import config, finding, manifest, printed, steps
from ttt_gen.stored.printed import PrintedSet
from ttt_gen.system import about, sources, terminal
from ttt_gen.system.progress import Progress
from ttt_models.errors import UserError
from ttt_models.reading import refusals


def opened(path: Path, modeller: Modeller, progress: Progress) -> PrintedSet:
    if found := printed.opened(path):
        return found
    progress.caution(f"{path} has only settings, so its set is taken to be what those build today.")
    resolved = resolve(Request(str(path)))
    return PrintedSet.of(resolved, modeller.check(resolved.design(), progress))


def home(path: Path) -> Path:
    """Where a set lives from now on, unless its owner says."""
    with sources.opened(path) as source:
        folder = path / finding.set_in(source, path)
    if path.is_dir() and os.access(folder, os.W_OK):
        return finding.kept_from(folder) or folder
    return Path("out", package_name(path))


def later(old: PrintedSet, out: Path) -> PrintedSet | None:
    """The set in that folder, if it has been through this one."""
    record = OutputFolder(out).last
    been = [*(step.set for step in steps.read(record)), *manifest.earlier(record)]
    return printed.opened(out) if old.identity in been else None


def options_of(record: Mapping[str, Any]) -> build.Options:
    """Those that a set was built with, but for any choice of parts: a reprint always leaves the whole set."""
    names = manifest.listed(record)
    return build.Options(
        only_stl=bool(names) and print_lists.GUIDE not in names,
        step=manifest.has_step_files(record),
        draft=bool(record.get("draft")),
        order=Order(manifest.copies(record)),
    )


def _made_anew(
    plan: Plan, today: Checked, options: build.Options, modeller: Modeller, progress: Progress
) -> dict[str, bytes]:
    """Its pictures are of today's design, as its guide's words are."""
    from ttt_gen.output import documents

    design, load = plan.new.design, plan.new.load
    extras = build.step_files(design, modeller, progress) if options.step else {}
    if not options.only_stl:
        extras |= build.start_coupon(plan.wish.resolved, modeller, plan.old.files.get)(progress)
    modeller.rest()
    checked = Checked.of(design, load, progress, today.helpers)
    if not checked.report.passed and not options.draft:
        raise ChecksFailed(checked)
    pictures = None if options.only_stl else documents.draw(plan.wish.resolved.guide(), today, progress)
    return build.make(plan.wish.resolved, checked, options, progress, extras=extras, pictures=pictures)


def is_draft(whole: Mapping[str, bytes]) -> bool:
    return bool(manifest.decode(whole[manifest.NAME], manifest.NAME).get("draft"))


def files(plan: Plan, options: build.Options, modeller: Modeller, progress: Progress) -> dict[str, bytes]:
    """The whole new set, and what to print."""
    old = plan.old
    if plan.new.today:
        whole = _made_anew(plan, plan.new.today, options, modeller, progress)
    else:
        whole = config.unedited(old.files, old.record, old.resolved.settings)
    lists = print_lists.files(plan.now, plan.earlier, progress, remarks=plan.remarks, unchecked=is_draft(whole))
    return print_lists.attached(whole, plan.steps, lists, plan.wish.resolved.settings.language)


def restored(path: Path, modeller: Modeller) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """A set's files as they are, and each of its edited or missing meshes as it should be."""
    with sources.opened(path) as source:
        folder = finding.set_in(source, path)
        record, whole = finding.record_in(source, folder), finding.files_of(source, folder)
    if not record:
        printed.opened(path)  # which says what is wrong with it, unless it has only settings
        return whole, {}
    resolved, meshes = printed.as_built(path, record, whole), {}
    design = None if refusals.shape_faults(resolved.game, resolved.settings) else resolved.design()
    for part in (each for each in record["parts"] if about.digest(whole.get(each["file"], b"")) != each.get("sha256")):
        drawn = tuple(each for each in design.parts if each.name == part["name"]) if design else ()
        body = modeller.model(replace(design, parts=drawn))(part["name"]) if design and drawn else None
        if not body or body.digest != part.get("sha256"):
            again = terminal.command(["ttt-models", "build", path, "--out", home(path)])
            raise UserError(
                f"{part['file']} was drawn by another version, so it cannot be made again. Copy it from your zip or a "
                f"backup. Or take today's design for the whole set, which may not fit your pieces: {again}"
            )
        meshes[part["file"]] = body.data
    return whole, meshes
