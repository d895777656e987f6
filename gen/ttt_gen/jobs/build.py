"""Building a set: check it, make its files in memory, and only then touch the output folder."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ttt_gen.cad import tasks
from ttt_gen.cad.kernel import answer
from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller
from ttt_gen.config import dump
from ttt_gen.output.folder import OutputFolder, kept_warnings
from ttt_gen.plates.order import Order
from ttt_gen.stored import manifest
from ttt_gen.system import about
from ttt_gen.system.progress import Progress
from ttt_models.description.assembly import placements
from ttt_models.description.design import Design
from ttt_models.reading.resolve import Resolved
from ttt_models.settings import own
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN

if TYPE_CHECKING:
    from ttt_gen.output.guide_page import Pictures
    from ttt_gen.output.plate_files import PlateFiles

DRAFT_NOTICE = "UNCHECKED.txt"


@dataclass(frozen=True)
class Options:
    only_stl: bool = False
    step: bool = False
    slicer: str | None = None  # the program, if the plates are to be sliced
    draft: bool = False  # write the files even if a check fails
    order: Order = field(default_factory=Order)


@dataclass(frozen=True)
class Built:
    manifest: dict[str, Any]
    changed: list[str] | None  # the parts that differ from the folder's last build; None if it had none
    up_to_date: bool = False
    failed: Checked | None = None  # of a draft


def stl_names(design: Design) -> dict[str, str]:
    return {part.name: f"stl/{design.prefix}_{part.name}.stl" for part in design.parts}


def _key(resolved: Resolved, options: Options) -> str | None:
    """By which a later build knows that it has nothing to do. A slicer is no part of one."""
    values = dict(resolved.settings.values)
    return None if options.slicer else about.fingerprint(values, resolved.project, replace(options, draft=False))


def _as_kept(settings: Settings) -> Mapping[str, Any]:
    """With a maker's shapes named where the folder has them."""
    return settings.changed({OWN.key: tuple(replace(shape, file="") for shape in settings[OWN])}).values


def _config(settings: Settings) -> dict[str, bytes]:
    heading = f"The resolved settings, {about.generator()}. Building this file gives the same set."
    shapes: dict[str, bytes] = {shape.kept_as: bytes(shape.step) for shape in settings[OWN]}
    return shapes | {manifest.CONFIG: dump.to_yaml(_as_kept(settings), heading, commented=False).encode()}


def _makers_files(last: Mapping[str, Any], names: Iterable[str]) -> list[str]:
    """Of these files, those that hold a maker's work. `last` is the folder's manifest, however it has been edited."""
    parts = last["parts"] if isinstance(last.get("parts"), list) else ()
    stems = [f"_{part.get('name')}" for part in parts if isinstance(part, dict) and part.get("own")]
    hers = (
        *(f"{stem}.{ending}" for stem in stems for ending in ("stl", "step")),
        *([manifest.CONFIG] if stems else []),
    )
    return [name for name in names if name.startswith(f"{own.FOLDER}/") or name.endswith(hers)]


def _draft_notice(checked: Checked) -> bytes:
    heading = f"UNCHECKED DRAFT, {about.generator()}. These checks failed, so these files may not print or fit:"
    return "\n".join([heading, "", *map(str, checked.report.failures), ""]).encode()


def step_files(design: Design, modeller: Modeller, progress: Progress) -> dict[str, bytes]:
    """Each part, the space that a maker's cone may fill, and the whole as a coloured assembly."""
    progress("writing STEP")
    jobs = {part.name: modeller.kernel.submit(tasks.step, part.name, part.recipe) for part in design.parts}
    spaces = {f"{part.variant_of}-space": part.space for part in design.parts if part.space}
    jobs |= {name: modeller.kernel.submit(tasks.step, name, space) for name, space in spaces.items()}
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
    plates: "PlateFiles | None" = None,
) -> dict[str, bytes]:
    """Every file of a set, by its path in the folder. The manifest comes last.

    Another fit of the same set may lend its `pictures`, as no fit shows in them. Give `plates` if they are made.
    """
    from ttt_gen.output.record import describe

    design, passed, warnings = checked.design, checked.report.passed, len(progress.warnings)
    assert passed or options.draft
    record = describe(checked, stl_names(design), options.order)
    settings = dump.nested(_as_kept(design.settings)) | {"colors": design.settings.colors}
    record |= {"settings": settings, "color_names": design.settings.color_names, "plates": []}
    files = {file: checked.load(name).data for name, file in stl_names(design).items()} | steps
    files |= _config(design.settings)
    if not passed:
        record["draft"], files[DRAFT_NOTICE] = True, _draft_notice(checked)
    if not options.only_stl and checked.report.solid:
        from ttt_gen.output import documents, plate_files

        drawing = nullcontext(lambda: pictures) if pictures else documents.drawing(resolved.guide(), checked, progress)
        with drawing as drawn:
            plates = plates or plate_files.make(resolved, checked, options.order, options.slicer, progress)
            record |= {"plates": plates.records, "project_notes": plates.notes} | plates.seconds
            files |= plates.files | documents.write(resolved, checked, record, plates, drawn, progress)
    record["files"] = {name: about.digest(data) for name, data in files.items()}
    whole = passed and len(progress.warnings) == warnings  # or else the next build tries again
    return files | {manifest.NAME: manifest.encode(record | {"key": _key(resolved, options) if whole else None})}


def build(resolved: Resolved, out: Path, options: Options, modeller: Modeller, progress: Progress) -> Built:
    """Raises ChecksFailed, and writes nothing, if a check fails and this is no draft."""
    design, folder = resolved.design(), OutputFolder(out)
    previous = folder.previous
    same = previous.get("key") and previous["key"] == _key(resolved, options)
    if same and all(folder.intact(name) is not None for name in previous["files"]):
        return Built(previous, [], up_to_date=True)

    names = stl_names(design)
    with folder.locked():
        folder.claim([manifest.NAME, manifest.CONFIG, *names.values()])  # before the slow work
    keys = {part["name"]: part.get("key") for part in previous.get("parts", ())}
    reusable = (part.name for part in design.parts if keys and keys.get(part.name) == about.fingerprint(part.recipe))
    ready = {name: data for name in reusable if (data := folder.intact(names[name]))}

    checked = modeller.measure(design, progress, ready, last=not options.step)
    if not checked.report.passed and not options.draft:
        raise ChecksFailed(checked)
    steps = step_files(design, modeller, progress) if options.step else {}
    modeller.rest()
    files = make(resolved, checked, options, steps, progress)
    progress("writing files")
    with folder.locked():
        before = {name: folder.read(file) for name, file in names.items()}
        # A test print's files stay.
        stale = folder.stale(files) if not folder.previous or "settings" in folder.previous else []
        # Another version may have drawn other shapes, which this one cannot make again.
        lost = any(
            name.endswith(".stl") and folder.read(name) not in (None, files.get(name)) for name in (*files, *stale)
        )
        theirs = [*files, *stale] if lost and folder.last.get("program") != about.program() else []
        kept = folder.commit(files, stale, precious=[*_makers_files(folder.last, (*files, *stale)), *theirs])
    for warning in kept_warnings(kept):
        progress.caution(warning)
    changed = [name for name, file in names.items() if files[file] != before[name]]
    record = manifest.decode(files[manifest.NAME], "")
    return Built(record, changed if any(before.values()) else None, failed=None if checked.report.passed else checked)
