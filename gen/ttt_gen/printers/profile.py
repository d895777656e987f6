"""What the slicers' profiles have in common.

Profiles can hold a printer's address and key, so only the few values named here are ever quoted.
"""

import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ttt_gen.printers import beds
from ttt_gen.printers.names import listing
from ttt_gen.system import files, text
from ttt_models.errors import Message, UserError, said, shown
from ttt_models.geometry.pose import Point
from ttt_models.physics.materials import MATERIALS
from ttt_models.settings import schema

LARGEST_PROFILE = 8 * files.MIB
A_BED_SIZE = "a bed size such as 235x235x250"  # what will do when a file will not
MOST_ANCESTORS = 32
MOST_POINTS = 1000
MOST_SLOTS = 64
ACCELERATION = "machine_max_acceleration_extruding"
FAST_ACCELERATION = 4000  # mm/s2

Document = dict[str, Any]


def parse_json(data: bytes, source: str) -> dict[str, Any]:
    try:
        document = json.loads(text.decode(data, source).text, strict=False)
    except json.JSONDecodeError as error:
        raise UserError(f"{source}:{error.lineno}: this is not valid JSON ({error.msg}). Export it again.") from error
    except (RecursionError, ValueError) as error:
        raise UserError(
            f"{source} is nested too deep, or has a number too long, to be a profile. Export it again."
        ) from error
    if not isinstance(document, dict):
        raise UserError(f"{source} is not a printer profile. Export the printer's own from the slicer.")
    return document


def load_json(path: Path) -> dict[str, Any]:
    return parse_json(files.read(path, LARGEST_PROFILE, "a slicer profile"), str(path))


def plain_name(name: object) -> bool:
    """Whether a name from a profile can be a file's, in the same folder."""
    return isinstance(name, str) and len(name) < 200 and not re.search(r"[/\\\0]|^\.", name)


def lineage(path: Path, document: Document, find: Callable[[Path, str], Path | None]) -> tuple[list[Document], str]:
    """A JSON profile and its ancestors, the oldest first, and the name of any that is missing."""
    paths, documents = [path], [document]
    while parent := documents[-1].get("inherits"):
        if (found := find(paths[-1], parent) if plain_name(parent) else None) is None:
            return documents[::-1], str(parent)
        if any(found.samefile(seen) for seen in paths) or len(paths) > MOST_ANCESTORS:
            raise loop([*(seen.name for seen in paths), found.name], str(path))
        paths.append(found)
        documents.append(load_json(found))
    return documents[::-1], ""


def no_printer(source: object, what: str) -> UserError:
    name = Message.either("a name from `ttt-models printers`", on_page="a printer from the list")
    cause = f"{source} is {what}, and holds no printer."
    return UserError(said(f"{cause} Give a project saved from your slicer, ", name, f", or {A_BED_SIZE}."))


def several_printers(source: str, names: list[str]) -> UserError:
    pick = Message.either(f"Pick one with --profile:{listing(names)}", on_page="Open a project saved for yours.")
    return UserError(said(f"{source} holds {len(names)} printers. ", pick))


def loop(names: list[str], source: str) -> UserError:
    chain = " -> ".join(map(shown, names[-6:]))
    return UserError(
        f"{source}: inheritance goes round in a loop, or past {MOST_ANCESTORS} steps ({chain}). Correct `inherits`."
    )


def first_number(value: Any, key: str, source: str) -> float:
    """Of a number, a string, or a list with one entry for each extruder."""
    first = value[0] if isinstance(value, list) and value else value
    try:
        number = float(re.split("[,;]", str(first))[0].strip('" '))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UserError(f"{source}: {key} is not a number. Correct it in the slicer and export the profile again.")
    return number


def number_in(settings: Mapping[str, Any], source: str, key: str) -> float | None:
    return first_number(settings[key], key, source) if key in settings else None


def points(value: Any, key: str, source: str) -> list[Point]:
    """From "0x0,220x0" or ["0x0", "220x0"]."""
    typed = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    pairs = [pair.split("x") for pair in typed.lower().strip('" ').split(",", MOST_POINTS) if pair.strip()]
    if any(len(pair) != 2 for pair in pairs) or len(pairs) > MOST_POINTS:
        raise UserError(f"{source}: {key} is not a list of up to {MOST_POINTS} points like 0x0,220x0. Export it again.")
    return [(first_number(x, key, source), first_number(y, key, source)) for x, y in pairs]


def length(value: Any, of: float | None = None) -> float:
    """A size that a profile need not have, or a percentage `of` another. Anything else, such as a formula, is 0."""
    found = re.fullmatch(r"(-?\d?\.?\d{1,9})(%?)", _text(value))
    if not found:
        return 0.0
    return round(float(found[1]) * ((of or 0.0) / 100 if found[2] else 1), 4)


def per_slot(value: Any) -> list[str]:
    """From "PLA;PETG", "0.4,0.6" or ["PLA", "PETG"]."""
    typed = value if isinstance(value, list) and value else re.split("[;,]", str(value or ""))
    return [_text(each) for each in typed[:MOST_SLOTS]]


def material_of(filament: str) -> str | None:
    """The polymer that it is made from, if there are figures for that."""
    words = re.findall("[a-z]+", filament.lower().removesuffix("plus"))
    return next((word for word in words if word in MATERIALS), None)


def is_plain(filament: str) -> bool:
    """Not filled, as PETG-CF is, nor foamed, as PLA-AERO is."""
    return re.sub(r"(?:\+| ?plus| pro| basic| hf)$", "", filament.lower()) in MATERIALS


def speed_of(settings: Mapping[str, Any]) -> str | None:
    """By the acceleration that the printer is allowed, which both families of slicers name alike."""
    found = re.search(r"\d+", _text(settings.get(ACCELERATION)))
    return found and ("fast" if int(found[0]) >= FAST_ACCELERATION else "standard")


def _text(value: Any) -> str:
    """Of a string, or a list with one entry for each extruder."""
    first = value[0] if isinstance(value, list) and value else value
    return shown(" ".join(str(first or "").split(";")[0].strip('" ').split()), 80)


@dataclass(kw_only=True)
class Profile:
    """What one file says of a printer. Anything that it leaves out is None."""

    source: str
    outline: list[Point] | None = None
    height: float | None = None
    nozzle: float | None = None
    exclude: list[list[Point]] | None = None
    slot_nozzles: list[str] = field(default_factory=list)  # the diameter that prints each slot, as typed
    layer_height: float | None = None
    first_layer_height: float | None = None
    color_change: str | None = None
    speed: str | None = None
    filament: Any = None  # of every slot, as the slicer has it
    used_slots: list[int] = field(default_factory=list)  # by its objects, from 1, the most used first
    name: Any = None
    missing_parent: str = ""
    compensation: Point | None = None  # how far it grows outlines, and holes
    notes: list[str] = field(default_factory=list)
    from_bundle: bool = False
    project: Document | None = None  # every setting of a Bambu Studio or OrcaSlicer project

    def over(self, base: "Profile") -> "Profile":
        """With whatever it leaves out taken from `base`."""
        return replace(self, **{name: value for name, value in vars(base).items() if getattr(self, name) is None})

    def _used(self) -> list[str]:
        """The filaments that it prints with. Where no object says, that is the first."""
        slots = per_slot(self.filament)
        used = [slots[slot - 1] for slot in self.used_slots if 0 < slot <= len(slots)]
        return [name for name in dict.fromkeys(used or slots[:1]) if name]

    def _material(self) -> str | None:
        return next(filter(None, map(material_of, self._used())), None)

    def _nozzle(self) -> float | None:
        """That of the slot which it uses most."""
        used = (length(self.slot_nozzles[slot - 1]) for slot in self.used_slots if 0 < slot <= len(self.slot_nozzles))
        return next(filter(None, used), self.nozzle)

    def values(self) -> dict[str, Any]:
        """By setting. It must have an outline and a height."""
        assert self.outline is not None and self.height is not None
        found = {
            schema.NOZZLE.key: self._nozzle(),
            schema.LAYER_HEIGHT.key: self.layer_height,
            schema.FIRST_LAYER.key: self.first_layer_height,
            schema.COLOR_CHANGE.key: self.color_change,
            schema.XY_COMPENSATION.key: self.compensation,
            schema.MATERIAL.key: self._material(),
            schema.SPEED.key: self.speed,
            schema.PRINTER_NAME.key: _text(self.name) or None,
        }
        return {key: value for key, value in found.items() if value is not None} | beds.settings(
            self.outline, self.height, self.exclude or [], self.source
        )

    def warnings(self) -> list[str]:
        found = list(self.notes)
        used, material = self._used(), self._material()
        taken = (material or schema.MATERIAL.default).upper()
        sized = said(f"The springs are sized for {taken}, unless you set ", schema.MATERIAL, ".")
        if len({material_of(name) for name in used}) > 1:
            found.append(said(f"{self.source} prints in {' and '.join(used)}. ", sized))
        elif unknown := [name for name in used if not is_plain(name)]:
            found.append(said(f"{self.source} is for {', '.join(unknown)}, which has no figures of its own. ", sized))
        if self.outline and max(beds.extent(self.outline)) > schema.BED.high:
            found.append(f"{self.source} has a belt or a vast bed. Plates use its first {schema.BED.high:g} mm.")
        return found
