"""PrusaSlicer's exported configs, and its bundles of many printers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ttt_gen.printers import beds, profile
from ttt_gen.printers.names import pick
from ttt_gen.printers.profile import Profile
from ttt_models.errors import UserError, in_terminal, said
from ttt_models.geometry.pose import Point
from ttt_models.settings import schema

MACHINE_KEYS = ("bed_shape", "max_print_height", "nozzle_diameter")
SLICER_DEFAULT = Profile(source="", outline=beds.box(0, 0, 200, 200), height=200, nozzle=0.4)
OUTER = "xy_size_compensation"
INNER = ("xy_inner_size_compensation", "hole_size_compensation")  # SuperSlicer's. PrusaSlicer has one for both
_KEYS = "|".join(
    [
        *MACHINE_KEYS,
        OUTER,
        *INNER,
        profile.ACCELERATION,
        "inherits",
        "layer_height",
        "first_layer_height",
        "printer_technology",
        "filament_type",
        "printer_settings_id",
    ]
)
_LINE = re.compile(rf"(?m)^[ \t]*(?:\[([^\n]*)\]|({_KEYS})[ \t]*=([^\n]*))")
_MOST_SECTIONS = 50_000

Sections = dict[str, dict[str, str]]


def _sections(content: str, source: str) -> Sections:
    sections: Sections = {"": {}}
    current = sections[""]
    for count, line in enumerate(_LINE.finditer(content)):
        if count > 4 * _MOST_SECTIONS or len(sections) > _MOST_SECTIONS:
            raise UserError(f"{source} has more than {_MOST_SECTIONS:,} presets, the limit. Export just one printer.")
        if line[2]:
            current[line[2]] = line[3].partition(" #")[0].strip()
        else:
            current = sections.setdefault(line[1].strip(), {})
    return sections


def _inherited(name: str, printers: Sections, source: str, trail: list[str], done: Sections) -> dict[str, str]:
    """Later parents override earlier ones, and the preset itself overrides them all."""
    if name in trail or len(trail) > profile.MOST_ANCESTORS:
        raise profile.loop([*trail, name], source)
    if name not in done:
        own, merged = printers[name], dict[str, str]()
        for parent in filter(None, (parent.strip('" ') for parent in own.get("inherits", "").split(";"))):
            if parent in printers:
                merged |= _inherited(parent, printers, source, [*trail, name], done)
            else:
                merged["missing"] = parent
        done[name] = merged | own
    return done[name]


def read(content: str, source: str, choice: str | None) -> Profile:
    sections = _sections(content, source)
    printers = {name.removeprefix("printer:"): body for name, body in sections.items() if name.startswith("printer:")}
    offered = [name for name in printers if not (name.startswith("*") and name.endswith("*"))]
    if choice is None and len(offered) > 1:
        raise profile.several_printers(source, offered)
    prints = [body for name, body in sections.items() if name.startswith("print:")]
    if offered:
        name = pick(choice, offered) if choice else offered[0]
        settings = _inherited(name, printers, source, [], {}) | {"printer_settings_id": name}
        return replace(from_settings(settings, source, prints), from_bundle=True)
    if not sections[""].keys() & MACHINE_KEYS:
        raise profile.no_printer(source, "a print or filament preset")
    return from_settings(sections[""], source, prints)


def _compensation(settings: Mapping[str, str]) -> Point | None:
    """How far outlines and holes grow. Each of its settings fattens a wall, and so shrinks a hole."""
    if OUTER not in settings:
        return None
    in_holes = [key for key in INNER if key in settings] or [OUTER]
    return profile.length(settings[OUTER]), sum(-profile.length(settings[key]) for key in in_holes)


def from_settings(settings: Mapping[str, str], source: str, prints: Sequence[Mapping[str, str]] = ()) -> Profile:
    """`prints` are any print presets that came with them."""
    if settings.get("printer_technology") == "SLA":
        raise UserError(
            said(
                f"{source} is for a resin printer. {schema.NOT_FILAMENT}",
                in_terminal(", with a bed size for --printer"),
                ".",
            )
        )

    number = partial(profile.number_in, settings, source)
    whole = settings.keys() >= set(MACHINE_KEYS)  # a user's preset is exported whole, and only names its parent
    nozzles = profile.per_slot(settings.get("nozzle_diameter"))
    found = Profile(
        source=source,
        outline=profile.points(settings["bed_shape"], "bed_shape", source) if "bed_shape" in settings else None,
        height=number("max_print_height"),
        nozzle=number("nozzle_diameter"),
        slot_nozzles=nozzles,
        layer_height=number("layer_height"),
        first_layer_height=profile.length(settings.get("first_layer_height"), of=number("layer_height")) or None,
        color_change=schema.AUTOMATIC if nozzles[1:] else None,
        speed=profile.speed_of(settings),
        filament=settings.get("filament_type"),
        name=settings.get("printer_settings_id"),
        missing_parent="" if whole else settings.get("missing", ""),
        compensation=_compensation(settings),
    )
    if any(any(_compensation(preset) or ()) for preset in prints):
        found.notes.append(
            f"{source} has a print preset with XY compensation, which changes every gap, and which paint turns off. "
            "If you use that preset, give a project that you saved with it."
        )
    return found if found.missing_parent else found.over(SLICER_DEFAULT)


def commented(content: str, source: str) -> Profile:
    """From the `; key = value` lines of a project."""
    return read(re.sub(r"(?m)^; ?", "", content), source, None)


def _flat(value: Any, separator: str = ",") -> str:
    """As an .ini file has it: [[0, 0], [240, 0]] is 0x0,240x0."""
    return separator.join(_flat(each, "x") for each in value) if isinstance(value, list) else str(value)


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Every setting, in whatever group it lies."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, name)
    elif isinstance(value, list) and any(isinstance(inner, dict) for inner in value):
        for inner in value:
            yield from _leaves(inner)
    elif value is not None:
        yield key, _flat(value)


def from_json(data: bytes, source: str) -> Profile:
    """From PrusaSlicer 3's project or G-code, which have the same settings as an .ini file, in groups."""
    try:
        settings = dict(reversed(list(_leaves(profile.parse_json(data, source)))))  # the first of each
    except RecursionError:
        settings = {}
    if "bed_shape" not in settings:
        raise UserError(f"{source} has PrusaSlicer 3's settings, but no bed among them. Give {profile.A_BED_SIZE}.")
    found = from_settings(settings, source)
    if "nozzle_diameter" not in settings:
        found.notes.append(f"{source} gives no nozzle, so it is taken as 0.4 mm.")
    return found
