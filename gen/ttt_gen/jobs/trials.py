"""Small prints that try a fit before a set is printed: the coupon and the snap test."""

from functools import partial

from ttt_gen.cad.modeller import Checked
from ttt_gen.output.folder import OutputFolder, kept_warnings
from ttt_gen.stored import manifest
from ttt_gen.system import about
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.coupon import description as clearance_coupon
from ttt_models.description.design import Design, bed_faults
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved


def _on_bed(design: Design) -> Design:
    if faults := bed_faults(design.settings, design.parts, ()):
        raise UserError(f"The {design.title.lower()}'s {faults[0].cause}. Correct printer.bed.")
    return design


def coupon(resolved: Resolved) -> Design:
    return _on_bed(clearance_coupon.design(resolved.settings))


def snap_test(resolved: Resolved) -> Design:
    if resolved.game.snap_test is None:
        raise UserError(
            f"The {resolved.game.name} set has no snap test. Print two of its segments, and try their joint."
        )
    return _on_bed(
        resolved.game.snap_test(resolved.settings, partial(tuning.stepped, resolved.game, resolved.settings))
    )


def designs(resolved: Resolved) -> list[Design]:
    """All that this set has."""
    return [coupon(resolved), *([snap_test(resolved)] if resolved.game.has_snap_test(resolved.settings) else [])]


def make(checked: Checked, progress: Progress) -> dict[str, bytes]:
    from ttt_gen.output.record import describe
    from ttt_gen.plates import arrange, threemf

    design = checked.design
    names = {part.name: f"{design.prefix}_{part.name}.stl" for part in design.parts}
    files = {file: checked.load(name).data for name, file in names.items()}
    say = design.settings.language.say
    lines = [f"{say(design.title)}, {about.generator()}", "", *map(say, design.instructions), ""]
    files[f"{design.prefix}.txt"] = "\n".join(lines).encode()
    if not threemf.available():
        progress.warn(threemf.MISSING)
    for plate in arrange.arrange(design, checked.load) if threemf.available() else ():
        name = design.prefix if plate.number == 1 else f"{design.prefix}-{plate.number}"
        files[f"{name}.3mf"] = threemf.write(plate, design, checked.load, design.title)
    record = describe(checked, names) | {"files": about.digests(files)}
    return files | {manifest.NAME: manifest.encode(record)}


def write(folder: OutputFolder, prefix: str, files: dict[str, bytes], progress: Progress) -> None:
    """Among a set's files, or anyone else's, it goes without its manifest."""
    with folder.locked():
        same = manifest.prefix(folder.previous) == prefix
        taken, stale = folder.read(manifest.NAME) is not None and not same, folder.stale(files) if same else []
        kept = folder.commit({name: data for name, data in files.items() if not taken or name != manifest.NAME}, stale)
    for warning in kept_warnings(kept):
        progress.caution(warning)
