"""The settings that a slicer leaves in its G-code. Only the two ends of the file are read."""

import re
from dataclasses import replace
from typing import BinaryIO

from ttt_gen.printers import beds, orca, profile, prusa
from ttt_gen.printers.profile import Profile
from ttt_gen.system import files
from ttt_models.errors import UserError
from ttt_models.settings.printer import Bed

EACH_END = 2 * files.MIB  # thumbnails can come before a block at the head
SUFFIXES = (".gcode", ".gco", ".g")
_SETTING = re.compile(r"(?m)^; (\w+) = (.*?)(?: #.*)?$")
_HEADER = re.compile(r"(?m)^; ?(\w+ \w+): ?(.*)$")
_OPENED, _CLOSED = "_config = begin", "_config = end"
_COMMAND = re.compile(rb"(?m)^(?:[GM]\d+\b(?! *[=:])|; (?:HEADER|CONFIG)_BLOCK_START|; thumbnail\w* begin)")


def looks_like(start: bytes) -> bool:
    return bool(_COMMAND.search(start))


def _from_settings(content: str, source: str) -> Profile | None:
    """Every slicer of both families writes `; key = value`, whatever lines it puts round them."""
    settings = dict(_SETTING.findall(content))
    if settings.keys() >= {"bed_shape", "nozzle_diameter"} and "printable_area" not in settings:
        found = prusa.from_settings(settings, source)
    elif settings.keys() >= {"printable_area", "nozzle_diameter"}:
        found = orca.from_presets([settings], source, "")
    else:
        return None
    lengths = re.search(r"(?m)^; filament used \[mm\] = (.*)", content)
    used = (
        [slot for slot, length in enumerate(lengths[1].split(","), 1) if re.search("[1-9]", length)] if lengths else []
    )
    listed = re.search(r"(?m)^; filament: (.*)", content)  # Bambu Studio's header
    return replace(found, used_slots=[int(slot) for slot in re.findall(r"\d{1,2}", listed[1])] if listed else used)


def _from_header(content: str, source: str) -> Profile | None:
    """Some forks of Cura write lines such as `;Machine Width:240`."""
    header = {key.lower(): value for key, value in _HEADER.findall(content)}
    sizes = ("machine width", "machine depth", "machine height")
    if not header.keys() >= set(sizes):
        return None
    width, depth, height = (profile.first_number(header[key], key, source) for key in sizes)
    layer = header.get("layer height")
    return Profile(
        source=source,
        outline=beds.box(0, 0, width, depth),
        height=height,
        layer_height=profile.first_number(layer, "layer height", source) if layer else None,
        filament=header.get("material type"),
        name=header.get("machine name"),
        notes=[f"{source} gives no nozzle. If yours is not 0.4 mm, set printer.nozzle."],
    )


def _from_ideamaker(content: str, source: str) -> Profile | None:
    """Its header has `;Dimension: 305.000 305.000 605.000 0.400`, which ends with each nozzle."""
    header = dict(re.findall(r"(?m)^;([\w #]+): *(.*)$", content))
    if len(sizes := header.get("Dimension", "").split()) < 4:
        return None
    width, depth, height, nozzle = (profile.first_number(size, "Dimension", source) for size in sizes[:4])
    is_round, centred = (header.get(key, "").strip() == "1" for key in ("Plate Shape", "Origin Center"))
    left, front = (-width / 2, -depth / 2) if centred else (0.0, 0.0)
    return Profile(
        source=source,
        outline=Bed(width, depth, height, round=is_round, left=left, front=front).outline(),
        height=height,
        nozzle=nozzle,
        filament=header.get("Filament Type #1"),
        name=header.get("Printer Type"),
    )


def read(file: BinaryIO, source: str) -> Profile:
    size = file.seek(0, 2)
    for start in (max(0, size - EACH_END), 0):
        file.seek(start)
        content = file.read(EACH_END).decode(errors="replace").replace("\r", "\n")  # a cut may split a character
        if content.count(_OPENED) > content.count(_CLOSED):
            raise UserError(f"{source} is cut short in its settings. Slice it again, or give {profile.A_BED_SIZE}.")
        for reader in (_from_settings, _from_header, _from_ideamaker):
            if found := reader(content, source):
                return found
    raise profile.no_printer(source, "G-code that names no bed, as Cura's does not, or it is cut short")
