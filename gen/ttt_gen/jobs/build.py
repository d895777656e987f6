"""Building a set: check it, make its files in memory, and only then touch the output folder."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ttt_gen.cad import tasks
from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller
from ttt_gen.config import dump
from ttt_gen.jobs import trials
from ttt_gen.output import keeping
from ttt_gen.output.folder import OutputFolder
from ttt_gen.output.origin import Origin, on_github
from ttt_gen.plates.order import Order
from ttt_gen.stored import config, manifest
from ttt_gen.system import about
from ttt_gen.system.progress import Progress
from ttt_gen.system.workers import answer
from ttt_models.coupon import description as clearance_coupon
from ttt_models.description.assembly import placements
from ttt_models.description.design import Design
from ttt_models.description.laying import mesh_in
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved

if TYPE_CHECKING:
    from ttt_gen.output.guide_page import Pictures
    from ttt_gen.output.plate_files import PlateFiles

Read = Callable[[str], bytes | None]  # a file of a set, by its path there

DRAFT_NOTICE = "UNCHECKED.txt"


@dataclass(frozen=True)
class Options:
    only_stl: bool = False
    step: bool = False
    slicer: str | None = None  # the program, if the plates are to be sliced
    draft: bool = False  # write the files even if a check fails
    order: Order = field(default_factory=Order)
    origin: Origin = field(default_factory=Origin)


@dataclass(frozen=True)
class Built:
    manifest: dict[str, Any]
    changed: list[str] | None  # the parts that differ from the folder's last build; None if it had none
    up_to_date: bool = False
    failed: Checked | None = None  # of a draft
    kept: Path | None = None  # where the set that it replaced is


def _key(resolved: Resolved, options: Options) -> str | None:
    """By which a later build knows that it has nothing to do. A slicer is no part of one."""
    inputs = dict(resolved.settings.values), resolved.project, replace(options, draft=False), on_github()
    return None if options.slicer else about.fingerprint(*inputs)


def _draft_notice(checked: Checked) -> bytes:
    heading = f"UNCHECKED DRAFT, {about.generator()}. These checks failed, so these files may not print or fit:"
    return "\n".join([heading, "", *map(str, checked.report.failures), ""]).encode()


def step_files(design: Design, modeller: Modeller, progress: Progress) -> dict[str, bytes]:
    """Each part that has a solid, the whole as a coloured assembly, and the space that a maker's cone may fill."""
    progress("writing STEP")
    submit = modeller.kernel.submit
    recipes = {part.name: part.recipe for part in design.parts if not mesh_in(part.recipe)}
    if meshes := ", ".join(part.name for part in design.parts if part.own and part.name not in recipes):
        progress.caution(f"A mesh has no exact solid, so step/ and the assembly there are without your {meshes}.")
    spaces = {f"{part.variant_of}-space": part.space for part in design.parts if part.space}
    jobs = {f"{name}.step": submit(tasks.step, name, recipe) for name, recipe in (recipes | spaces).items()}
    jobs |= {f"{name}.stl": submit(tasks.stl, recipe) for name, recipe in spaces.items()}
    if placed := [each for each in placements(design) if each.part in recipes]:
        jobs["assembly.step"] = submit(tasks.step_assembly, design.prefix, recipes, placed)
    return {f"step/{design.prefix}_{name}": answer(job) for name, job in jobs.items()}


def make_plates(resolved: Resolved, checked: Checked, options: Options, progress: Progress) -> "PlateFiles":
    from ttt_gen.output import plate_files

    design = checked.design
    title = ("" if checked.report.passed else "UNCHECKED", design.name, *resolved.guide().inscription.splitlines())
    return plate_files.make(
        design,
        checked.load,
        options.order.pieces(design),
        progress,
        title=" - ".join(filter(None, title)),
        theirs=resolved.project,
        program=options.slicer,
    )


def make(
    resolved: Resolved,
    checked: Checked,
    options: Options,
    progress: Progress,
    *,
    extras: Mapping[str, bytes],
    pictures: "Pictures | None" = None,
    plates: "PlateFiles | None" = None,
) -> dict[str, bytes]:
    """Every file of a set, by its path in the folder. The manifest comes last.

    Another fit of the same set may lend its `pictures`, as no fit shows in them. Give `plates` if they are made.
    `extras` are files that are made apart, such as the coupon and any STEP files.
    """
    from ttt_gen.output.record import describe

    design, passed, warnings = checked.design, checked.report.passed, len(progress.warnings)
    assert passed or options.draft
    record = describe(checked, manifest.stl_names(design), options.order)
    settings = dump.nested(config.as_kept(design.settings)) | {"colors": design.settings.colors}
    record |= {"settings": settings, "color_names": design.settings.color_names, "plates": [], "steps": []}
    files = {file: checked.load(name).data for name, file in manifest.stl_names(design).items()} | dict(extras)
    files |= config.files(design.settings)
    if not passed:
        record["draft"], files[DRAFT_NOTICE] = True, _draft_notice(checked)
    if not options.only_stl and checked.report.solid:
        from ttt_gen.output import documents

        pictures = pictures or documents.draw(resolved.guide(), checked, progress)
        plates = plates or make_plates(resolved, checked, options, progress)
        record |= {"plates": plates.records, "project_notes": plates.notes} | plates.seconds
        beside = record | {"files": dict.fromkeys(files)}  # so far
        files |= plates.files | documents.write(resolved, checked, beside, plates, pictures, progress, options.origin)
    record["files"] = about.digests(files)
    # With no key, the next build does its work again.
    as_asked = passed and len(progress.warnings) == warnings and not any(part.older for part in design.parts)
    return files | {manifest.NAME: manifest.encode(record | {"key": _key(resolved, options) if as_asked else None})}


def reusable(design: Design, record: Mapping[str, Any], read: Read) -> dict[str, bytes]:
    """The STL of each part that a built set has just as this design would make it."""
    made = {part.get("key"): part for part in record.get("parts", ()) if isinstance(part.get("key"), str)}
    same = ((part.name, made.get(about.fingerprint(part.recipe))) for part in design.parts if made)
    found = ((name, read(listed["file"]), listed.get("sha256")) for name, listed in same if listed)
    return {name: data for name, data, digest in found if data and about.digest(data) == digest}


def start_coupon(
    resolved: Resolved, modeller: Modeller, earlier: Read = lambda _: None
) -> Callable[[Progress], dict[str, bytes]]:
    """The function returned waits for the files of coupon/. An `earlier` build's meshes are reused."""
    design, folder, record = clearance_coupon.design(resolved.settings), f"{manifest.COUPON_FOLDER}/", {}
    with suppress(UserError):
        record = manifest.decode(earlier(folder + manifest.NAME) or b"", "")
    ready = reusable(design, record, lambda name: earlier(folder + name))
    modeller.model(design, ready)

    def files(progress: Progress) -> dict[str, bytes]:
        checked = modeller.measure(design, progress, ready)
        if not checked.report.passed:  # as on a bed that only a tiny set fits
            progress.caution(f"The coupon is left out. {checked.report.failures[0].finding()}.")
            return {}
        return {folder + name: data for name, data in trials.make(checked, progress).items()}

    return files


def build(resolved: Resolved, out: Path, options: Options, modeller: Modeller, progress: Progress) -> Built:
    """Raises ChecksFailed, and writes nothing, if a check fails and this is no draft."""
    design, folder = resolved.design(), OutputFolder(out)
    with folder.locked():
        previous = folder.previous
    same = previous.get("key") and previous["key"] == _key(resolved, options)
    if same and all(folder.intact(name) is not None for name in previous["files"]):
        return Built(previous, [], up_to_date=True)
    names = manifest.stl_names(design)
    with folder.locked():
        folder.claim([manifest.NAME, manifest.CONFIG, *names.values()])  # before the slow work
    ready = reusable(design, previous, folder.read)
    modeller.model(design, ready)
    coupon = None if options.only_stl else start_coupon(resolved, modeller, folder.read)
    if not options.only_stl:  # a core would otherwise stand idle while the slowest part is modelled
        from ttt_gen.output import documents

        documents.prepare(resolved)
    checked = modeller.measure(design, progress, ready)
    if not checked.report.passed and not options.draft:
        raise ChecksFailed(checked)
    extras = step_files(design, modeller, progress) if options.step else {}
    extras |= coupon(progress) if coupon else {}
    modeller.rest()
    files = make(resolved, checked, options, progress, extras=extras)
    progress("writing files")
    with folder.locked():
        if folder.previous.get("steps") and all(
            manifest.lists(folder.previous, *file) for file in keeping.essence(files).items()
        ):
            from ttt_gen.output import print_lists

            files = print_lists.carried_over(files, folder, design.settings.language)
        before = {name: folder.read(file) for name, file in names.items()}
        kept = keeping.put(folder, files)
    return Built(
        manifest.decode(files[manifest.NAME], ""),
        changed=[name for name, file in names.items() if files[file] != before[name]] if any(before.values()) else None,
        failed=None if checked.report.passed else checked,
        kept=kept,
    )
