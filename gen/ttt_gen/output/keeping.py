"""Putting a set into a folder, and keeping whole any set there that could not be made again from a preset."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ttt_gen.config import bundled, dump, layers
from ttt_gen.output.folder import OutputFolder
from ttt_gen.stored import config, finding, manifest
from ttt_gen.system import about, sources
from ttt_models.errors import UserError
from ttt_models.reading.resolve import settle
from ttt_models.settings.own import FOLDER

EDITED_CONFIG = "config-as-edited.yaml"
_ESSENCE = (manifest.CONFIG, "stl/", f"{FOLDER}/")  # all else in a set follows from these


def essence(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name.startswith(_ESSENCE)}


def _within(some: Any, whole: Any) -> bool:
    """An earlier version had fewer settings."""
    if isinstance(some, dict) and isinstance(whole, dict):
        return all(_within(value, whole.get(key)) for key, value in some.items())
    return bool(some == whole)


def _is_a_preset(settings: object) -> bool:
    presets = (settle(layers.from_yaml(path.read_bytes(), name)).settings for name, path in bundled.presets().items())
    as_stored = (dump.nested(each.values) | {"colors": each.colors} for each in presets)
    return any(_within(settings, json.loads(json.dumps(each))) for each in as_stored)


def _can_be_made_again(folder: OutputFolder, old: Mapping[str, bytes], new: Mapping[str, bytes]) -> bool:
    record = folder.previous
    if not record or any(part.get("own") or part.get("older") for part in record["parts"]):
        return False
    same_meshes = all(new.get(name) == data for name, data in old.items() if name != manifest.CONFIG)
    return (same_meshes or record.get("program") == about.program()) and _is_a_preset(record["settings"])


def _as_made(folder: OutputFolder, whole: Mapping[str, bytes]) -> dict[str, bytes]:
    """Its files. An edit of its config was a wish, so that goes beside the config that the pieces were made to."""
    edited = whole.get(manifest.CONFIG, b"")
    if "settings" not in folder.previous or manifest.lists(folder.previous, manifest.CONFIG, edited):
        return dict(whole)
    with suppress(UserError):
        settings = settle(config.entries(folder.path, as_built=True), buildable=False).settings
        made = config.unedited(whole, folder.previous, settings)
        return made if edited in (b"", made[manifest.CONFIG]) else made | {EDITED_CONFIG: edited}
    return dict(whole)


def _ends_its_steps(folder: OutputFolder, files: Mapping[str, bytes]) -> bool:
    """Whether the set that is there has been through steps which the new one does not carry on."""
    old = folder.previous.get("steps") or []
    new = manifest.decode(files[manifest.NAME], manifest.NAME).get("steps") or []
    return new[: len(old)] != old


def put(folder: OutputFolder, files: Mapping[str, bytes], *, printed: bool = False) -> Path | None:
    """Gives where the set that was there is kept. One that is known to have been `printed` always is."""
    with folder.locked():
        if folder.previous and "settings" not in folder.previous:  # a test print, whose files stay
            return folder.commit(files)
        whole = folder.whole if folder.last or folder.is_marked(manifest.CONFIG) else {}
        made = _as_made(folder, whole)
        old, new = essence(made), essence(files)
        replaced = any(new.get(name) != data for name, data in old.items())
        swept = folder.saved_in_reprint if whole and (replaced or printed) else []
        if _ends_its_steps(folder, files):
            precious = made
        elif replaced and (printed or made != whole or not _can_be_made_again(folder, old, new)):
            precious = old | {name: made[name] for name in made.keys() - whole.keys()}
        else:
            return folder.commit(files, folder.stale(files), beside=whole, swept=swept)
        return folder.commit(files, folder.stale(files), precious=precious, beside=made, swept=swept)


def bring_back(kept: Path, out: Path) -> tuple[dict[str, Any], Path | None] | None:
    """A kept set, as it was. Gives its manifest, and where the set that it replaces is kept. None if it has none."""
    with sources.opened(kept) as source:
        inner = finding.set_in(source, kept)
        record, files = finding.record_in(source, inner), finding.files_of(source, inner)
    return (record, put(OutputFolder(out), files)) if record else None
