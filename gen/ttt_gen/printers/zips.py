"""Saved projects and exported bundles. Only the file that holds the printer is unpacked."""

import re
import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ttt_gen.printers import cura_project, orca, profile, prusa
from ttt_gen.printers.names import pick
from ttt_gen.printers.profile import LARGEST_PROFILE, Profile
from ttt_gen.system import files, text
from ttt_gen.system.sources import ZipSource
from ttt_models.errors import UserError

LARGEST = 2048 * files.MIB
MOST_PRESETS = 100
BAMBU_SETTINGS = PurePosixPath("Metadata/project_settings.config")
PRUSA_SETTINGS = PurePosixPath("Metadata/Slic3r_PE.config")
PRUSA_3_SETTINGS = PurePosixPath("Metadata/PrusaSlicer3_project.json")
OBJECT_LISTS = ("model_settings.config", "Slic3r_PE_model.config", "slice_info.config")
_SLOT = re.compile(rb'key="extruder"\s+value="(\d{1,2})"|<filament id="(\d{1,2})"')


def _used_slots(archive: ZipSource) -> list[int]:
    """Those that its objects name, the most used first. A sliced project lists its filaments instead."""
    for name in (PurePosixPath("Metadata", name) for name in OBJECT_LISTS):
        listed = archive.read(name, LARGEST_PROFILE, "a project's objects") if name in archive.entries else b""
        if slots := Counter(filter(None, (int(b"".join(found)) for found in _SLOT.findall(listed)))):
            return [slot for slot, _ in slots.most_common()]
    return []


def _bundle(archive: ZipSource, names: list[PurePosixPath], source: str, choice: str | None) -> Profile:
    def load(name: PurePosixPath) -> profile.Document:
        return profile.parse_json(archive.read(name, LARGEST_PROFILE, "a slicer profile"), archive.place(name))

    presets = {name.stem: name for name in names[:MOST_PRESETS]}
    if choice is None and len(presets) > 1:
        raise profile.several_printers(source, list(presets))
    trail = [pick(choice, list(presets)) if choice else names[0].stem]
    lineage = [load(presets[trail[0]])]
    while (parent := str(lineage[0].get("inherits") or "")) in presets:
        if parent in trail:
            raise profile.loop([*trail, parent], source)
        trail.append(parent)
        lineage.insert(0, load(presets[parent]))
    return replace(orca.from_presets(lineage, source, parent), from_bundle=True)


def _what_it_is(path: Path, names: list[PurePosixPath]) -> str:
    if path.suffix.lower() == ".curaprofile":
        return "a Cura print profile"
    if any(name.suffix == ".model" for name in names):
        return "a 3MF of models alone"
    if any(name.suffix == ".json" and name.name != "manifest.json" for name in names):
        return "a bundle of process or filament presets"
    return "a zip of other files"


def read(path: Path, choice: str | None) -> Profile:
    if path.stat().st_size > LARGEST:
        raise files.too_large(path, LARGEST, "a slicer's project")
    try:
        opened = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise UserError(f"{path} is cut short or damaged. Save it from the slicer again.") from error
    with opened:
        archive, source = ZipSource(opened, str(path)), str(path)
        if BAMBU_SETTINGS in archive.entries:
            settings = profile.parse_json(archive.read(BAMBU_SETTINGS, LARGEST_PROFILE, "a project's settings"), source)
            return replace(
                orca.from_settings(settings, source).over(orca.SLICER_DEFAULT),
                project=settings,
                used_slots=_used_slots(archive),
            )
        if PRUSA_SETTINGS in archive.entries:
            data = archive.read(PRUSA_SETTINGS, LARGEST_PROFILE, "a project's settings")
            return replace(prusa.commented(text.decode(data, source).text, source), used_slots=_used_slots(archive))
        if PRUSA_3_SETTINGS in archive.entries:
            data = archive.read(PRUSA_3_SETTINGS, LARGEST_PROFILE, "a project's settings")
            return prusa.from_json(data, source)
        if any(name.parent == cura_project.FOLDER for name in archive.entries):
            return cura_project.read(archive, source)
        if presets := [name for name in archive.entries if name.parent.name == "printer" and name.suffix == ".json"]:
            return _bundle(archive, presets, source, choice)
        raise profile.no_printer(source, _what_it_is(path, [name for name in archive.entries if name.parts]))
