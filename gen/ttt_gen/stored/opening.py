"""Opening a built folder or a release zip to measure it afresh. No stored result or hash is believed."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from ttt_gen.measure.body import Body
from ttt_gen.stored import finding, format1, manifest, specification
from ttt_gen.stored.manifest import COUPON_FOLDER, STANDARD_FIT
from ttt_gen.system import files, sources, terminal
from ttt_gen.system.about import digest
from ttt_gen.system.sources import Source
from ttt_models.description.specification import Specification
from ttt_models.errors import Message, UserError, in_terminal, said, shown
from ttt_models.geometry.pose import Point, Vector

LARGEST_STL = 16 * files.MIB
MOST_SETS = 8
ADRIFT = 0.03  # mm: a part this far from its place in its file has been moved


@dataclass(frozen=True, kw_only=True)
class Stored:
    title: str
    spec: Specification
    bodies: dict[str, Body]
    record: Mapping[str, Any]  # its manifest
    moved: list[str]  # parts that lay elsewhere in their files, and are measured where they belong

    @property
    def altered(self) -> list[str]:
        """The parts whose files are not those that its manifest lists."""
        listed = {part["name"]: part.get("sha256") for part in self.record["parts"]}
        return [name for name, body in self.bodies.items() if digest(body.data) != listed[name]]


def _home(name: str, body: Body, bounds: tuple[Vector, Vector] | None, middle: Point) -> Body:
    """The body, shifted back if it has moved by more than a change in its own size explains."""
    if bounds:
        shift = np.mean(bounds, axis=0) - body.bounds.mean(axis=0)
        doubt = np.abs(np.ptp(bounds, axis=0) - np.ptp(body.bounds, axis=0)) / 2
    else:
        shift, doubt = np.array([*middle, 0]) - body.bounds.mean(axis=0), np.zeros(3)
    shift[np.abs(shift) <= doubt + ADRIFT] = 0
    shift[2] = -body.bounds[0, 2] if abs(body.bounds[0, 2]) > 1e-3 else 0
    return Body(name, body.data, tuple(shift.tolist())) if shift.any() else body


def _command(source: Source, folder: PurePosixPath, *words: str) -> str:
    """With that set in place of each SET."""
    return terminal.command(["ttt-models", *(source.given(folder) if word == "SET" else word for word in words)])


def unusable(source: Source, folder: PurePosixPath, file: str, why: str) -> UserError:
    """For one of a set's STL files."""
    restore = _command(source, folder, "reprint", "SET", "--restore")
    fix = Message.either(f"To put it back, run: {restore}", on_page="Open the zip as you downloaded it.")
    return UserError(said(f"{source.place(folder / file)} {why}. ", fix))


def _with_bodies(
    source: Source, folder: PurePosixPath, record: Mapping[str, Any], spec: Specification, middles: Mapping[str, Point]
) -> Stored:
    bodies, moved = {}, []
    for part in record["parts"]:
        name, file = part["name"], folder / part["file"]
        bounds = specification.typed(part["bounds"], tuple[Vector, Vector], "`bounds`") if "bounds" in part else None
        try:
            found = Body(source.place(file), source.read(file, LARGEST_STL, "an STL file"))
        except UserError as error:
            if "settings" not in record or not str(error).startswith(source.place(file)):  # a test print has none
                raise
            why = str(error).removeprefix(f"{source.place(file)} ").partition(". ")[0]
            raise unusable(source, folder, part["file"], why) from None
        bodies[name] = _home(source.place(file), found, bounds, middles.get(name, (0.0, 0.0)))
        moved += [name] if bodies[name] is not found else []
    return Stored(
        title=shown(record.get("title", "A set")),
        spec=spec,
        bodies=bodies,
        record=record,
        moved=moved,
    )


def open_set(source: Source, folder: PurePosixPath) -> Stored:
    place = source.place(folder / manifest.NAME)
    if not source.has(folder / manifest.NAME):
        again = _command(source, folder, "build", "SET", *(("--out", "SET") if source.given(folder).is_dir() else ()))
        lost = f"{place} is missing, so nothing says what this set's pieces are. Put it back from your zip or a backup."
        raise UserError(said(lost, in_terminal(f" Or make the set again from its config, in today's design: {again}")))
    record = manifest.decode(source.read(folder / manifest.NAME, manifest.LARGEST, "a manifest"), place)
    try:
        spec, middles = format1.read(record) if record["format"] == 1 else (specification.from_json(record), {})
        specification.vet(spec)
        return _with_bodies(source, folder, record, spec, middles)
    except specification.Malformed as error:
        raise manifest.malformed(place, str(error)) from None


def _bare_coupon(source: Source, folder: PurePosixPath, standard: Stored) -> Stored:
    spec = format1.coupon(standard.spec.printer)
    listed = [{"name": part.name, "file": f"coupon_{part.name}.stl"} for part in spec.parts]
    return _with_bodies(source, folder, {"title": "Clearance coupon", "parts": listed}, spec, {})


def open_sets(path: Path) -> dict[str, Stored]:
    """Each set at `path`, by the name of its folder in the release; a lone set's name is empty."""
    with sources.opened(finding.folder_of(path)) as source:
        folders = finding.sets_in(source)
        if not folders:
            raise UserError(
                f"{path} is not a release or a built set: its {manifest.NAME} is missing. "
                "Give the folder that `ttt-models build` wrote, or a release zip."
            )
        if len(folders) > MOST_SETS:
            raise UserError(f"{path} holds more than {MOST_SETS} sets, the limit. Give one set's folder.")
        # Folders that only wrap the whole, as zipping it again adds, are no part of any name.
        lone = len(folders) == 1 and folders[0].name != STANDARD_FIT
        root = PurePosixPath(posixpath.commonpath([folder if lone else folder.parent for folder in folders]))
        sets = {shown("/".join(folder.relative_to(root).parts)): open_set(source, folder) for folder in folders}
        coupons = source.find("coupon_plate.stl") + source.find("coupon_peg.stl")
        if STANDARD_FIT in sets and COUPON_FOLDER not in sets and root / COUPON_FOLDER in coupons:
            sets[COUPON_FOLDER] = _bare_coupon(source, root / COUPON_FOLDER, sets[STANDARD_FIT])
        return sets
