"""Machine profiles of OrcaSlicer and Bambu Studio."""

import glob
import re
from functools import partial
from pathlib import Path
from typing import Any

from ttt_gen.printers import beds, profile, slots
from ttt_gen.printers.profile import Document, Profile
from ttt_models.errors import shown
from ttt_models.geometry.polygons import bounds
from ttt_models.geometry.pose import Point

MACHINE_KEYS = {"printable_area", "printable_height", "nozzle_diameter"}
OTHER_PRESETS = {"print_settings_id": "process", "filament_settings_id": "filament"}
COMPENSATION = ("xy_contour_compensation", "xy_hole_compensation")
SLICER_DEFAULT = Profile(source="", outline=beds.box(0, 0, 200, 200), height=100, nozzle=0.4)


def _parent(child: Path, name: str) -> Path | None:
    """Parents' names repeat across vendors, so the child's own folder comes first, then its vendor's others."""
    folder, file = child.resolve().parent, f"{name}.json"
    if (folder / file).is_file():
        return folder / file
    vendors = [above for above in (folder, *folder.parents[:2]) if above.name == "machine"]
    # A preset saved by the user lies in user/<id>/machine, and its parent in system/<vendor>/machine.
    roots = [above.parent for above in folder.parents[:3] if above.name == "user"]
    found = [path for vendor in vendors for path in vendor.glob(f"**/{glob.escape(file)}")]
    found = found or [path for root in roots for path in root.glob(f"system/*/machine/**/{glob.escape(file)}")]
    return found[0] if len(found) == 1 else None


def _excluded(points: list[Point]) -> list[list[Point]]:
    """One polygon, or several rectangles of four corners each."""
    fours = [points[start : start + 4] for start in range(0, len(points), 4)]
    rectangles = all(len(four) == 4 and set(four) == set(beds.box(*bounds(four))) for four in fours)
    return fours if rectangles else [points]


def from_settings(settings: Document, source: str, missing_parent: str = "") -> Profile:
    """From a machine preset merged with its ancestors, or all the settings of a project or of G-code."""

    number = partial(profile.number_in, settings, source)

    def points(key: str, value: Any = None) -> list[Point]:
        return profile.points(value or settings.get(key) or [], key, source)

    if not (settings.keys() & MACHINE_KEYS or settings.get("type") == "machine" or missing_parent):
        raise profile.no_printer(source, "not a machine profile")
    outline = points("printable_area") if "printable_area" in settings else None
    exclude = _excluded(points("bed_exclude_area")) if "bed_exclude_area" in settings else None
    reaches = settings.get("extruder_printable_area") or []
    if outline and reaches:
        each = reaches[:8] if isinstance(reaches, list) else str(reaches).split("#")[:8]
        exclude = [
            *(exclude or []),
            *beds.out_of_reach(outline, [points("extruder_printable_area", one) for one in each]),
        ]
    lowest = re.findall(r"[1-9]\d{1,3}(?:\.\d+)?", str(settings.get("extruder_printable_height", ""))[:80])
    height = number("printable_height")
    outlines, holes = (profile.length(settings.get(key)) for key in COMPENSATION)
    return Profile(
        source=source,
        outline=outline,
        height=height and min([height, *map(float, lowest)]),
        nozzle=number("nozzle_diameter"),
        exclude=exclude,
        slot_nozzles=[slot.nozzle for slot in slots.read(settings)],
        layer_height=number("layer_height"),
        first_layer_height=profile.length(settings.get("initial_layer_print_height")) or None,
        color_change=slots.color_change(settings),
        speed=profile.speed_of(settings),
        filament=settings.get("filament_type"),
        name=settings.get("printer_model") or settings.get("name"),
        missing_parent=missing_parent,
        compensation=(outlines, holes) if settings.keys() & set(COMPENSATION) else None,
    )


def from_presets(lineage: list[Document], source: str, missing_parent: str) -> Profile:
    own = lineage[-1]
    kind = own.get("type") or next((kind for key, kind in OTHER_PRESETS.items() if key in own), "machine")
    if kind != "machine" and not own.keys() & MACHINE_KEYS:
        raise profile.no_printer(source, f"not a machine profile but a {shown(kind)} preset")
    found = from_settings(
        {key: value for document in lineage for key, value in document.items()}, source, missing_parent
    )
    return found if missing_parent else found.over(SLICER_DEFAULT)


def read(path: Path, document: Document) -> Profile:
    lineage, missing = profile.lineage(path, document, _parent)
    return from_presets(lineage, str(path), missing)
