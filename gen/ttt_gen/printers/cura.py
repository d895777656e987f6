"""Cura's machine definitions. Some of their values are Python expressions, which are never evaluated."""

import configparser
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from ttt_gen.printers import beds, profile
from ttt_gen.printers.profile import Document, Profile
from ttt_models.errors import UserError, in_terminal, said
from ttt_models.geometry.outline import circle

SIZES = ("machine_width", "machine_depth", "machine_height", "machine_nozzle_size")
DEFAULTS = dict(zip(SIZES, (100, 100, 100, 0.4), strict=True))
SHAPE = {"machine_shape": "rectangular", "machine_center_is_zero": False, "machine_disallowed_areas": []}
COMPENSATION = ("xy_offset", "hole_xy_offset")


def named(path: Path) -> bool:
    return path.name.lower().endswith(".def.json")


def _parent(child: Path, name: str) -> Path | None:
    folders = (child.parent, *(child.resolve().parent.parent / kind for kind in ("definitions", "extruders")))
    return next((path for folder in folders if (path := folder / f"{name}.def.json").is_file()), None)


def _properties(lineage: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Each setting's properties, merged down the line of inheritance."""
    merged: dict[str, dict[str, Any]] = {}
    for document in lineage:
        groups = [document.get("overrides"), document.get("settings")]
        while groups:
            group = groups.pop()
            for key, properties in group.items() if isinstance(group, dict) else ():
                if isinstance(properties, dict):
                    merged.setdefault(key, {}).update(properties)
                    groups.append(properties.get("children"))
    return merged


def _literal(key: str, properties: dict[str, Any], source: str) -> Any:
    """In Cura, `value` overrides `default_value`, and a string there is an expression."""
    value = properties.get("value")
    if value is None:
        value = properties.get("default_value")
        if not str(value).startswith("["):  # a saved project has its lists as text
            return value
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value.replace("'", '"').replace("True", "true").replace("False", "false"))
    except (ValueError, RecursionError):
        cause = f"{source}: {key} is a Python expression, which is never evaluated."
        flag = in_terminal(", or give them with --set")
        raise UserError(said(f"{cause} Write the printer's sizes in a printer file", flag, ".")) from None


def _extruder(path: Path, lineage: list[Document]) -> list[Document]:
    """The first extruder's own definition, which may hold the nozzle. Its ancestors hold only Cura's default."""
    for document in reversed(lineage):
        metadata = document.get("metadata")
        if isinstance(metadata, dict) and isinstance(trains := metadata.get("machine_extruder_trains"), dict):
            found = _parent(path, trains["0"]) if profile.plain_name(trains.get("0")) else None
            return [profile.load_json(found)] if found else []
    return []


def profile_of(source: str, lineage: list[Document], missing_parent: str, over: list[Document]) -> Profile:
    """`over` is the extruder's definition and the user's changes."""
    properties = _properties([*lineage, *over])
    given = {key: _literal(key, properties[key], source) for key in (*SIZES, *SHAPE) if key in properties}
    settings: Document = (
        SHAPE | ({} if missing_parent else DEFAULTS) | {key: v for key, v in given.items() if v is not None}
    )
    width, depth, height, nozzle = (profile.number_in(settings, source, key) for key in SIZES)
    lengths = {key: profile.length(found.get("value", found.get("default_value"))) for key, found in properties.items()}
    walls, holes = (lengths.get(key, 0.0) for key in COMPENSATION)
    found = Profile(
        source=source,
        height=height,
        nozzle=nozzle,
        name=lineage[-1].get("name") if lineage else None,
        missing_parent=missing_parent,
        compensation=(walls, holes - walls) if walls or holes else None,
    )
    if width is None or depth is None:
        return found
    if nozzle is None:  # Cura keeps a changed nozzle in another file
        found.nozzle, found.notes = DEFAULTS[SIZES[3]], [f"{source} gives no nozzle, so it is taken as 0.4 mm."]
    x, y = (0.0, 0.0) if str(settings["machine_center_is_zero"]).lower() == "true" else (width / 2, depth / 2)
    unit = circle(1.0) if settings["machine_shape"] == "elliptic" else beds.box(-1, -1, 1, 1)
    found.outline = [(x + u * width / 2, y + v * depth / 2) for u, v in unit]
    try:  # they are about the bed's centre, with y toward the front
        found.exclude = [
            [(x + float(u), y - float(v)) for u, v in area] for area in settings["machine_disallowed_areas"]
        ]
    except (TypeError, ValueError, OverflowError):
        raise UserError(f"{source}: machine_disallowed_areas is not a list of polygons. Correct it.") from None
    return found


def read(path: Path, document: Document) -> Profile:
    lineage, missing = profile.lineage(path, document, _parent)
    return profile_of(str(path), lineage, missing, _extruder(path, lineage))


def sections(content: str, source: str) -> dict[str, dict[str, str]]:
    """Of one of Cura's .cfg files."""
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(content)
    except configparser.Error:
        raise UserError(f"{source} is not as Cura writes it. Save or copy it from Cura again.") from None
    return defaultdict(dict, {name: dict(section) for name, section in parser.items()})


def changes(values: dict[str, str]) -> Document:
    """The [values] of an .inst.cfg file, as a definition would have them."""
    return {"overrides": {key: {"value": f'"{v}"' if key == "machine_shape" else v} for key, v in values.items()}}


def read_instance(path: Path, content: str) -> Profile:
    """A user's changes to a definition, which Cura keeps in an .inst.cfg file."""
    instance = sections(content, str(path))
    if not any(key.startswith("machine_") for key in instance["values"]):
        raise profile.no_printer(path, "one of Cura's print or material profiles")
    lineage, missing = profile.lineage(path, {"inherits": instance["general"].get("definition", "?")}, _parent)
    return profile_of(str(path), lineage[:-1], missing, [*_extruder(path, lineage), changes(instance["values"])])
