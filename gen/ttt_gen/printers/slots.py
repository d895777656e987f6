"""The filaments that a project of Bambu Studio or OrcaSlicer has, and whether its printer can change between them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ttt_gen.printers.profile import per_slot
from ttt_models.settings.schema import AUTOMATIC, MANUAL

COLORS = "filament_colour"  # the one list that has just an entry for each slot
NOT_FOR_PARTS = ("filament_is_support", "filament_soluble", "filament_is_mixed")  # support for PLA has the type PLA


class Slot(NamedTuple):
    number: int  # from 1
    filament: str  # its type, such as PLA
    color: str  # a hex code, if it has one
    nozzle: str  # the diameter, as typed. It is empty if no nozzle reaches this slot
    for_parts: bool


def _entry(settings: Mapping[str, Any], key: str, index: int) -> str:
    entries = per_slot(settings.get(key))
    return entries[index] if index < len(entries) else ""


def _has_a_tool_for_each_slot(settings: Mapping[str, Any]) -> bool:
    """A project that does not say is judged by its nozzles. One that does may list its only nozzle five times."""
    shared = _entry(settings, "single_extruder_multi_material", 0)
    return shared == "0" or (not shared and len(per_slot(settings.get("nozzle_diameter"))) > 1)


def _tool(settings: Mapping[str, Any], index: int) -> int:
    """From 0. A Bambu with two nozzles says which feeds each slot."""
    if _has_a_tool_for_each_slot(settings):
        return index
    return 1 if _entry(settings, "filament_map", index) == "2" else 0


def read(settings: Mapping[str, Any]) -> list[Slot]:
    def slot(index: int) -> Slot:
        color = re.match(r"#[0-9a-f]{6}", _entry(settings, COLORS, index).lower())
        return Slot(
            number=index + 1,
            filament=_entry(settings, "filament_type", index),
            color=color[0] if color else "",
            nozzle=_entry(settings, "nozzle_diameter", _tool(settings, index)),
            for_parts=not any(_entry(settings, key, index) == "1" for key in NOT_FOR_PARTS),
        )

    return [slot(index) for index in range(len(per_slot(settings.get(COLORS) or settings.get("filament_type"))))]


def color_change(settings: Mapping[str, Any]) -> str | None:
    """Several slots alone show no changer, as anyone may list all the spools on their shelf."""
    if _entry(settings, "manual_filament_change", 0) == "1":
        return MANUAL
    nozzles = len(per_slot(settings.get("nozzle_diameter")))
    two_nozzle_bambu = nozzles == 2 and "filament_map" in settings
    several_tools = nozzles > 1 and (_has_a_tool_for_each_slot(settings) or two_nozzle_bambu)
    has_ams = re.search(r"#0*[1-9]", " ".join(per_slot(settings.get("extruder_ams_count"))))  # 4#1 is one with 4 slots
    return AUTOMATIC if several_tools or has_ams else None
