"""The user's own settings, as project.3mf has them: their printer, filaments and tuning, without their last job."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from ttt_gen.printers import orca, profile, slots
from ttt_gen.stored.manifest import PROJECT
from ttt_models.languages import listed, phrase
from ttt_models.physics import printing
from ttt_models.settings.chosen import Settings
from ttt_models.settings.printer import Printer
from ttt_models.settings.schema import XY_COMPENSATION

LAST_JOB = {  # what would spoil our plates: its harmless value, and what an owner calls it
    "brim_type": ("no_brim", phrase("the brim")),
    "enable_support": ("0", phrase("supports")),
    "print_sequence": ("by layer", phrase("printing by object")),
    "spiral_mode": ("0", phrase("vase mode")),
    "raft_layers": ("0", phrase("the raft")),
    "fuzzy_skin": ("none", phrase("fuzzy skin")),
}
TOWERS = {  # each puts a prime tower on every plate while it is "1"
    "timelapse_type": phrase("the smooth timelapse"),
    "enable_wrapping_detection": phrase("clumping detection"),
}
SCRIPTS = "post_process"
CHANGED = "different_settings_to_system"  # any key not listed here is put back to the system preset's value
PAUSE = "machine_pause_gcode"  # the one setting of the printer's own that is ever changed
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
        "wall_loops": (printing.perimeters(printer.nozzle), "", phrase("walls")),
        "top_shell_layers": (layers, "", phrase("top layers")),
        "bottom_shell_layers": (layers, "", phrase("bottom layers")),
        "sparse_infill_density": (round(100 * printing.INFILL), "%", phrase("infill")),
    }


def _too_low(value: Any, least: int) -> bool:
    number = re.search(r"\d{1,9}", str(value))
    return not number or int(number[0]) < least


def without_secrets(theirs: Mapping[str, Any]) -> dict[str, Any]:
    """With no printer's address or key, and no path."""
    return {key: "" if key in _PATHS else value for key, value in theirs.items() if not _PRIVATE.search(key)}


def _listing(changes: Collection[str], theirs: Mapping[str, Any]) -> list[str]:
    """What differs from the system's presets: in the process, in each filament, and in the printer.

    A project that was saved with stock presets has no such list.
    """
    earlier = theirs[CHANGED] if isinstance(theirs.get(CHANGED), list) else []
    process, *filaments, printer = [*map(str, earlier), *[""] * (len(slots.read(theirs)) + 2 - len(earlier))]

    def joined(before: str, keys: set[str]) -> str:
        return ";".join(sorted({*filter(None, before.split(";")), *keys}))

    return [joined(process, set(changes) - {PAUSE}), *filaments, joined(printer, set(changes) & {PAUSE})]


def cleaned(
    theirs: Mapping[str, Any], settings: Settings, *, tower_room: bool, pauses: bool = False, name: str = PROJECT
) -> tuple[dict[str, Any], list[str]]:
    """The settings, and what to tell their owner."""
    ours, notes = without_secrets(theirs), []
    off = {key: both for key, both in LAST_JOB.items() if theirs.get(key, both[0]) not in (both[0], "disabled_fuzzy")}
    if not tower_room:
        off |= {key: ("0", phrase("{what}, as its tower has no room", what=TOWERS[key])) for key in towers(theirs)}
    if settings[XY_COMPENSATION] == (0, 0):  # the clearance does its work
        off |= {key: ("0", phrase("XY compensation")) for key in orca.COMPENSATION if profile.length(theirs.get(key))}
    raised = {
        key: (f"{least}{unit}", phrase("{what} to {least}", what=what, least=str(least) + unit))
        for key, (least, unit, what) in _assumed(settings.printer).items()
        if _too_low(theirs.get(key, least), least)
    }
    changes: dict[str, Any] = {key: value for key, (value, _) in (off | raised).items()}
    if any(ours.get(SCRIPTS) or ()):
        changes[SCRIPTS], off[SCRIPTS] = [], ("", phrase("post-processing scripts"))
    if pauses and not str(theirs.get(PAUSE) or "").strip():
        changes[PAUSE] = "PAUSE" if theirs.get("gcode_flavor") == "klipper" else "M600"
        notes.append(
            phrase(
                "Your printer's preset has no command for a pause, so {project} gives it {command}. "
                "Check that your printer knows that.",
                project=name,
                command=changes[PAUSE],
            )
        )
    if changes:
        ours[CHANGED] = _listing(changes, theirs)
    if off:
        what = listed(dict.fromkeys(said for _, said in off.values()))
        notes.append(phrase("{project} has your settings, but turns off {what}.", project=name, what=what))
    if raised:
        what = listed(said for _, said in raised.values())
        notes.append(phrase("{project} has your settings, but raises {what}.", project=name, what=what))
    return ours | changes, notes


def disagreements(settings: Settings, own: profile.Profile, name: str) -> list[str]:
    pairs = {
        phrase("nozzle"): (own.nozzle, settings.nozzle),
        phrase("layer height"): (own.layer_height, settings.layer_height),
    }
    return [
        phrase(
            "{project} still has your project's {what} of {its} mm, but the set is sized for {ours}. "
            "Change it in the slicer.",
            project=name,
            what=what,
            its=its,
            ours=ours,
        )
        for what, (its, ours) in pairs.items()
        if its and its != ours
    ]
