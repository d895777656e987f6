"""Building a set: check it, make its files in memory, and only then touch the output folder."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ttt_gen.cad import tasks
from ttt_gen.cad.kernel import answer
from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import dump
from ttt_gen.output.folder import OutputFolder, kept_warnings
from ttt_gen.stored import manifest
from ttt_gen.system import about
from ttt_gen.system.progress import Progress
from ttt_models.description.assembly import placements
from ttt_models.description.design import Design
from ttt_models.reading.resolve import Resolved

if TYPE_CHECKING:
    from ttt_gen.output.documents import Pictures


@dataclass(frozen=True)
class Options:
    only_stl: bool = False
    step: bool = False
    slicer: str | None = None  # the program, if the plates are to be sliced


@dataclass(frozen=True)
class Built:
    manifest: dict[str, Any]
    changed: list[str] | None  # the parts that differ from the folder's last build; None if it had none
    up_to_date: bool = False


def stl_names(design: Design) -> dict[str, str]:
    return {part.name: f"stl/{design.prefix}_{part.name}.stl" for part in design.parts}


def _key(resolved: Resolved, options: Options) -> str:
    return about.fingerprint(
        dict(resolved.settings.values), resolved.project, options.only_stl, options.step, bool(options.slicer)
    )


def step_files(design: Design, modeller: Modeller, progress: Progress) -> dict[str, bytes]:
    """Each part, and the whole as a coloured assembly."""
    progress("writing STEP")
    jobs = {part.name: modeller.kernel.submit(tasks.step, part.name, part.recipe) for part in design.parts}
    recipes = {part.name: part.recipe for part in design.parts}
    jobs["assembly"] = modeller.kernel.submit(tasks.step_assembly, design.prefix, recipes, placements(design))
    return {f"step/{design.prefix}_{name}.step": answer(job) for name, job in jobs.items()}


def make(
    resolved: Resolved,
    checked: Checked,
    options: Options,
    steps: dict[str, bytes],
    progress: Progress,
    pictures: "Pictures | None" = None,
) -> dict[str, bytes]:
    """Every file of a set that has passed its checks, by its path in the folder. The manifest comes last.

    Another fit of the same set may lend its `pictures`, as no fit shows in them.
    """
    from ttt_gen.stored.record import describe

    design = checked.design
    assert checked.report.passed
    record = describe(checked, stl_names(design)) | {"settings": dump.nested(design.settings.values), "plates": []}
    files = {file: checked.load(name).data for name, file in stl_names(design).items()} | steps
    heading = f"The resolved settings, {about.generator()}. Building this file gives the same set."
    files[manifest.CONFIG] = dump.to_yaml(design.settings.values, heading, commented=False).encode()
    warnings = len(progress.warnings)
    if not options.only_stl:
        from ttt_gen.output import documents

        with (
            nullcontext(lambda: pictures)
            if pictures
            else documents.drawing(resolved.guide(), checked, progress) as drawn
        ):
            files |= documents.write(resolved, checked, record, drawn, options.slicer, progress)
    record["files"] = {name: about.digest(data) for name, data in files.items()}
    record["key"] = _key(resolved, options) if len(progress.warnings) == warnings else None  # else try again next time
    return files | {manifest.NAME: manifest.encode(record)}


def build(resolved: Resolved, out: Path, options: Options, modeller: Modeller, progress: Progress) -> Built:
    design, folder = resolved.design(), OutputFolder(out)
    previous = folder.previous
    # Slicing is never skipped, because the slicer is no part of the key.
    same = previous.get("key", "") and previous["key"] == _key(resolved, options) and not options.slicer
    if same and all(folder.intact(name) is not None for name in previous["files"]):
        return Built(previous, [], up_to_date=True)

    names = stl_names(design)
    folder.claim([manifest.NAME, manifest.CONFIG, *names.values()])  # before the slow work
    before = {name: folder.read(file) for name, file in names.items()}
    keys = {part["name"]: part.get("key") for part in previous.get("parts", ())}
    reusable = (part.name for part in design.parts if keys and keys.get(part.name) == about.fingerprint(part.recipe))
    ready = {name: data for name in reusable if (data := folder.intact(names[name]))}

    checked = modeller.check(design, progress, ready)
    steps = step_files(design, modeller, progress) if options.step else {}
    modeller.rest()
    files = make(resolved, checked, options, steps, progress)
    progress("writing files")
    stale = folder.stale(files) if not previous or "settings" in previous else []  # a test print's files stay
    for warning in kept_warnings(folder.commit(files, stale)):
        progress.warn(warning)
    changed = [name for name, file in names.items() if files[file] != before[name]]
    return Built(manifest.decode(files[manifest.NAME], ""), changed if any(before.values()) else None)
