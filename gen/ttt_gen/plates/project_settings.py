"""The user's own settings, as project.3mf has them: their printer, filaments and tuning, without their last job."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ttt_gen.printers import profile
from ttt_gen.stored.manifest import PROJECT
from ttt_models.description.design import Design
from ttt_models.physics import printing
from ttt_models.settings.chosen import Settings
from ttt_models.settings.printer import Printer

LAST_JOB = {  # what would spoil our plates: its harmless value, and what an owner calls it
    "brim_type": ("no_brim", "the brim"),
    "enable_support": ("0", "supports"),
    "print_sequence": ("by layer", "printing by object"),
    "spiral_mode": ("0", "vase mode"),
    "raft_layers": ("0", "the raft"),
    "fuzzy_skin": ("none", "fuzzy skin"),
}
TOWERS = {  # each puts a prime tower on every plate while it is "1"
    "timelapse_type": "the smooth timelapse",
    "enable_wrapping_detection": "clumping detection",
}
SCRIPTS = "post_process"
CHANGED = "different_settings_to_system"  # any key not listed here is put back to the system preset's value
SLOTS = "filament_colour"  # it has an entry for each
_PRIVATE = re.compile(
    r"(?i)print_?host|webui|api_?key|access_?code|passw|token|secret|serial_n|(^|_)(dev_id|ip|ip_address|hostname|url)$"
)
_PATHS = ("bed_custom_model", "bed_custom_texture")


def towers(theirs: Mapping[str, Any]) -> list[str]:
    """The settings that put a tower on a plate of one colour."""
    return [key for key in TOWERS if str(theirs.get(key)) == "1"]


def _assumed(printer: Printer) -> dict[str, tuple[int, str, str]]:
    """The least that the checks count on. Vase mode lowers these, and they stay so when it is turned off."""
    layers = printing.solid_layers(printer.layer_height)
    return {
        "wall_loops": (printing.perimeters(printer.nozzle), "", "walls"),
        "top_shell_layers": (layers, "", "top layers"),
        "bottom_shell_layers": (layers, "", "bottom layers"),
        "sparse_infill_density": (round(100 * printing.INFILL), "%", "infill"),
    }


def _too_low(value: Any, least: int) -> bool:
    number = re.search(r"\d{1,9}", str(value))
    return not number or int(number[0]) < least


def without_secrets(theirs: Mapping[str, Any]) -> dict[str, Any]:
    """With no printer's address or key, and no path."""
    return {key: "" if key in _PATHS else value for key, value in theirs.items() if not _PRIVATE.search(key)}


def _listing(changes: Iterable[str], theirs: Mapping[str, Any]) -> list[str]:
    """What differs from the system's presets: in the process, in each filament, and in the printer.

    A project that was saved with stock presets has no such list.
    """
    listed, slots = (value if isinstance(value := theirs.get(key), list) else [] for key in (CHANGED, SLOTS))
    process, *others = [*map(str, listed), *[""] * (max(len(slots), 1) + 2 - len(listed))]
    return [";".join(sorted({*filter(None, process.split(";")), *changes})), *others]


def cleaned(theirs: Mapping[str, Any], printer: Printer, *, tower_room: bool) -> tuple[dict[str, Any], list[str]]:
    """The settings, and what to tell their owner."""
    ours = without_secrets(theirs)
    off = {key: both for key, both in LAST_JOB.items() if theirs.get(key, both[0]) not in (both[0], "disabled_fuzzy")}
    if not tower_room:
        off |= {key: ("0", f"{TOWERS[key]}, as its tower has no room") for key in towers(theirs)}
    raised = {
        key: (f"{least}{unit}", f"{name} to {least}{unit}")
        for key, (least, unit, name) in _assumed(printer).items()
        if _too_low(theirs.get(key, least), least)
    }
    changes: dict[str, Any] = {key: value for key, (value, _) in (off | raised).items()}
    if any(ours.get(SCRIPTS) or ()):
        changes[SCRIPTS], off[SCRIPTS] = [], ("", "post-processing scripts")
    if changes:
        ours[CHANGED] = _listing(changes, theirs)
    notes = [
        f"{PROJECT} has your settings, but {does} {', '.join(said for _, said in which.values())}."
        for does, which in (("turns off", off), ("raises", raised))
        if which
    ]
    return ours | changes, notes


def slots(design: Design, theirs: Mapping[str, Any]) -> tuple[dict[str, int], list[str]]:
    """For each colour, a slot of the set's material. None is added, as many settings must match their number."""
    filaments, material = profile.filaments(theirs.get("filament_type")) or [""], design.printer.material.name
    suited = [slot for slot, name in enumerate(filaments, 1) if profile.material_of(name) == material.lower()]
    suited = [slot for slot in suited if profile.is_plain(filaments[slot - 1])] or suited
    notes = []
    if not suited:
        suited = [slot for slot, name in enumerate(filaments, 1) if name == filaments[0]]
        if filaments[0]:
            notes.append(
                f"{PROJECT} still has your project's {filaments[0]}, but the set is sized for {material}. "
                "Change the filament in the slicer."
            )
    elif others := [f"{name} in slot {slot}" for slot, name in enumerate(filaments, 1) if slot not in suited]:
        notes.append(f"{PROJECT} uses only your {material} slots, and not {', '.join(others)}.")
    paints = {paint.role for paint in design.paints.values() if paint.covers}
    own = suited[:-1] if paints and suited[1:] else suited  # the last is kept for the paint
    chosen = {role: own[index % len(own)] for index, role in enumerate(design.roles)} | dict.fromkeys(
        paints, suited[-1]
    )
    if paints and not suited[1:]:
        notes.append(f"The painted faces will not show: {PROJECT} has one slot of {material}. Add a second filament.")
    for inlay in (part for part in design.parts if part.inlaid_in):
        host = next(part for part in design.parts if part.name == inlay.inlaid_in)
        if chosen[inlay.piece.color] == chosen[host.piece.color]:
            notes.append(
                f"The inlaid letters will not show: {PROJECT} has one slot of {material}, and they need "
                "a second filament. Add one and save your project again, or turn the inlay off to engrave them."
            )
    return chosen, notes


def disagreements(settings: Settings, own: profile.Profile) -> list[str]:
    pairs = {"nozzle": (own.nozzle, settings.nozzle), "layer height": (own.layer_height, settings.layer_height)}
    return [
        f"{PROJECT} still has your project's {what} of {its:g} mm, but the set is sized for {ours:g}. "
        "Change it in the slicer."
        for what, (its, ours) in pairs.items()
        if its is not None and its != ours
    ]
