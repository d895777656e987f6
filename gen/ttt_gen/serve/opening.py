"""Reading a file that is opened from the page, or a printer that is picked there."""

import json
import mimetypes
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ttt_gen.config import dump, layers
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.printers import choose, profile
from ttt_gen.serve import links, mending, readings
from ttt_gen.serve.choices import Choices
from ttt_gen.stored import finding, manifest, printed
from ttt_gen.system import files, sources
from ttt_models.errors import BadValue, UserError, on_page, shown
from ttt_models.reading import keys
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import BED_KEYS, SLICER_KEYS, Resolved, read_entries, settle
from ttt_models.settings.own import OWN
from ttt_models.settings.schema import BED, CLEARANCE

Change = Callable[[Choices], Choices]

OTHER_SETS = "# Kept for the other sets: "
DOCUMENTS = dict.fromkeys((".txt", ".md", ".csv", ".rtf"), "a text file") | {".html": "a web page"}
OTHERS_FITS = "The fits in that file are not used, as your set keeps its own."
TAKES = "This page opens a set's zip, a picture, a config, or a printer from your slicer."


def as_named(words: str | Exception, path: Path) -> str:
    """Without the folder that an upload was put in."""
    return on_page(words).replace(str(path), path.name)


def printer(name: str) -> Change:
    """Another bed replaces all that the last printer set. A file with none only tunes."""
    entries, warnings, project = choose.printer(name)
    given, problems = read_entries(entries, None)
    if problems and Path(name).is_file():
        raise ConfigError(problems)
    wrong = {problem.keys[0] for problem in problems}
    for entry in (entry for entry in entries if entry.key in wrong):  # its box will say why
        given[entry.key] = re.split(r"\s*[xX\u00d7*]\s*", name) if entry.key == BED.key else entry.node.text
    own = {key: value for key, value in given.items() if key.startswith(keys.TUNING)}
    notes = tuple(as_named(warning, Path(name)) for warning in warnings)

    def tuned(choices: Choices) -> Choices:
        if choices.mending and CLEARANCE.key in own:  # it is the set's
            return choices.changed(own).mended(clearance=own[CLEARANCE.key])
        return choices.changed(own)

    def replaced(choices: Choices) -> Choices:
        fits = own.keys() & keys.joint_symptoms().keys() if choices.mending else set()
        bare = choices.without(*BED_KEYS, *SLICER_KEYS, *choices.from_printer)
        taken = {key: value for key, value in own.items() if key not in fits}
        said = (*notes, OTHERS_FITS) if fits else notes
        return replace(bare.changed(taken), project=project, from_printer=tuple(taken), printer_notes=said)

    return replaced if BED.key in own else tuned


def picture(path: Path) -> readings.Opened:
    from ttt_models.pictures.files import LARGEST

    try:
        return readings.opened(files.read(path, LARGEST, "a picture"))
    except BadValue as error:
        raise UserError(f"{path}: {error}.") from None


def as_config(resolved: Resolved, choices: Choices) -> bytes:
    """A config holds one set. What was chosen for another goes in a comment, which only the page reads."""
    if resolved.settings[OWN]:
        raise UserError("This set has shapes of its maker's own. Download the print set, which holds them.")
    heading = "A ttt-models config. Build it with: ttt-models build FILE"
    rest = f"{OTHER_SETS}{json.dumps(choices.for_other_sets)}\n" if choices.for_other_sets else ""
    return (dump.to_yaml(resolved.settings.values, heading) + rest).encode()


def _yaml(path: Path) -> Change:
    data = files.read(path, layers.LARGEST_CONFIG, "a config")
    entries = layers.from_yaml(data, str(path))
    if all(entry.key.startswith((*keys.TUNING, keys.VERSION.key)) for entry in entries):
        return printer(str(path))
    saved = Choices.of(settle(entries, buildable=False))
    with suppress(ValueError, RecursionError):
        rest = json.loads(data.partition(OTHER_SETS.encode())[2].partition(b"\n")[0])
        saved = saved.changed((rest if isinstance(rest, dict) and links.known(rest) else {}) | saved.typed)
    return partial(Choices.with_config, other=saved)


def _has_settings(path: Path) -> bool:
    with suppress(UserError):
        entries = layers.from_yaml(files.read(path, layers.LARGEST_CONFIG, "a config"), str(path))
        return any(entry.key in keys.every_field() for entry in entries)
    return False


def _set(path: Path) -> Choices | None:
    """None if the zip holds neither a set nor a test print."""
    with sources.opened(path) as source:
        records = [finding.record_in(source, folder) for folder in finding.sets_in(source)]
        has_config = bool(source.find(manifest.CONFIG))
    if has_config or any("settings" in record for record in records):
        found, resolved = printed.opened(path), resolve(Request(str(path)), buildable=False)
        return mending.of_files(found.files, path.name, found.copies) if found else mending.assumed(resolved)
    if title := next((shown(record["title"]).lower() for record in records if "title" in record), ""):
        raise UserError(f"{path} is the {title}, and not a set. Print it, and give this page its result.")
    return None


def is_picture(path: Path) -> bool:
    return (mimetypes.guess_type(path)[0] or "").startswith("image/") or path.suffix.lower() in ("", ".webp", ".heic")


def file(path: Path) -> Change:
    """Any but a picture."""
    ending = path.suffix.lower()
    if (ending == ".zip" or zipfile.is_zipfile(path)) and (choices := _set(path)):
        return lambda _: choices
    if ending in (".yaml", ".yml") or (ending in DOCUMENTS and _has_settings(path)):
        return _yaml(path)
    if ending == ".pdf":
        raise UserError(f"{path} is a PDF. {TAKES} If it is a scan, save or export it as a JPEG.")
    if ending in DOCUMENTS:
        raise UserError(f"{path} is {DOCUMENTS[ending]}, with no settings in it. {TAKES}")
    if ending == ".json" and manifest.is_one(files.read(path, profile.LARGEST_PROFILE, "a slicer profile")):
        raise UserError(f"{path} is a set's manifest, which only lists its pieces. Open the whole set's zip.")
    return printer(str(path))
