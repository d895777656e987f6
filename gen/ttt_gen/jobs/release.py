"""A release: one zip that holds a set in three fits, for people with no Python."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.jobs import build, compare, spares, trials
from ttt_gen.jobs.compare import Change
from ttt_gen.output.folder import OutputFolder
from ttt_gen.output.origin import Origin
from ttt_gen.stored.manifest import COUPON_FOLDER, STANDARD_FIT
from ttt_gen.stored.opening import Stored
from ttt_gen.system import about, archive, licence
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.errors import UserError, shown
from ttt_models.reading.resolve import Resolved, from_values
from ttt_models.settings.own import TITLE
from ttt_models.settings.schema import CLEARANCE

FITS = {"tight": -0.1, STANDARD_FIT: 0.0, "loose": 0.1}  # added to the configured clearance
SUMS = "SHA256SUMS"


class Fits(NamedTuple):
    made: dict[str, Resolved]
    left_out: dict[str, str]  # why each other one is not there


@dataclass(frozen=True)
class Release:
    data: bytes
    sets: dict[str, Checked]  # by fit
    changes: list[Change] | None  # since an earlier release, if one was given


def require_tag(tag: str) -> None:
    if tag != f"v{about.version()}":
        fix = f"Tag v{about.version()}, or change the version in pyproject.toml."
        raise UserError(f"The tag {shown(tag)} disagrees with the package version. {fix}")


def name(resolved: Resolved, label: str | None) -> str:
    if label is not None and not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,40}", label):
        raise UserError(f"--label '{shown(label)}' cannot go in a file's name. Use letters, digits and hyphens.")
    label = label or "-".join(re.findall("[a-z0-9]+", resolved.settings[TITLE].lower()))
    return "-".join(filter(None, (resolved.design().prefix, label, about.version()))) + ".zip"


def fits(resolved: Resolved) -> Fits:
    """Each once: at an end of the range there is none further. None has the user's own slicer project."""
    settings, found = resolved.settings, Fits({}, {})
    for fit, step in FITS.items():
        clearance = round(min(max(settings.clearance + step, CLEARANCE.low), CLEARANCE.high), 4)
        if fit != STANDARD_FIT and clearance == settings.clearance:
            continue
        each = from_values({**settings.values, CLEARANCE.key: clearance}, f"the {fit} fit")
        if own := [part.name for part in tuning.reprints(each.game, settings, each.settings) if part.is_fixed]:
            found.left_out[fit] = f"There is no {fit} fit, as its maker would have to redraw {' and '.join(own)}."
        else:
            found.made[fit] = each
    return found


def make(
    fits: Fits, file: str, earlier: Mapping[str, Stored] | None, modeller: Modeller, progress: Progress
) -> Release:
    """Raises ChecksFailed if any fit, spare or test print fails a check. `file` is the name that the zip will have."""
    by_fit = fits.made
    standard, designs = by_fit[STANDARD_FIT], {fit: each.design() for fit, each in by_fit.items()}
    for design in designs.values():
        modeller.model(design)  # so that the kernel runs ahead of the checks
    sets = {fit: modeller.check(design, progress) for fit, design in designs.items()}
    tests = [modeller.check(design, progress) for design in trials.designs(standard)]
    steps = {fit: build.step_files(checked.design, modeller, progress) for fit, checked in sets.items()}
    stem = file.removesuffix(f"-{about.version()}.zip")
    spare = {fit: list(spares.make(each, f"{stem}_{fit}", modeller, progress)) for fit, each in by_fit.items()}
    modeller.rest()
    changes = list(compare.changes(earlier, sets, progress)) if earlier else None

    from ttt_gen.output import documents, listing, pages

    folders = {checked.design.prefix: trials.make(checked, progress) for checked in tests}
    coupon = {f"{COUPON_FOLDER}/{name}": data for name, data in folders[COUPON_FOLDER].items()}
    pictures = documents.draw(standard.guide(), sets[STANDARD_FIT], progress)
    options = build.Options(step=True, origin=Origin(download="release", has_spares=True))
    for fit, checked in sets.items():
        folders[fit] = build.make(
            by_fit[fit], checked, options, progress, extras=steps[fit] | coupon, pictures=pictures
        )
    if progress.warnings:
        raise UserError("A release must be complete, so none was written. See the warning above.")
    folders["listing"] = listing.files(standard.guide(), sets[STANDARD_FIT])
    progress("packing")
    folders["spares"] = {name: data for made in spare.values() for _, files in made for name, data in files.items()}
    note = pages.render(
        "release.txt",
        sets=sets,
        standard=sets[STANDARD_FIT],
        folders=folders,
        spares=spare,
        changes=changes,
        left_out=fits.left_out,
        cures={fit: tuning.cures(each.game, each.settings) for fit, each in by_fit.items()},
    )
    contents = {f"{folder}/{name}": data for folder, made in folders.items() for name, data in made.items()}
    return Release(
        archive.pack(contents | {"README.txt": note, licence.NAME: licence.text(designs[STANDARD_FIT])}), sets, changes
    )


def write(folder: OutputFolder, name: str, data: bytes) -> Path | None:
    """Gives where a different zip of that name has been kept. The sums of other releases in the folder stay."""
    with folder.locked():
        lines = (folder.read(SUMS) or b"").splitlines()
        others = [line for line in lines if line.strip() and line[66:] != name.encode()]
        sums = b"\n".join([*others, f"{about.digest(data)}  {name}".encode(), b""])
        kept = folder.commit({name: data, SUMS: sums}, anyones=True, merged=(SUMS,))
    return kept and kept / name
