"""The user's own settings, as project.3mf has them: their printer, filaments and tuning, without their last job."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ttt_gen.printers import profile
from ttt_models.description.design import Design
from ttt_models.languages import listed, phrase
from ttt_models.physics import printing
from ttt_models.settings.chosen import Settings
from ttt_models.settings.printer import Printer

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


def _listing(changes: Iterable[str], theirs: Mapping[str, Any]) -> list[str]:
    """What differs from the system's presets: in the process, in each filament, and in the printer.

    A project that was saved with stock presets has no such list.
    """
    earlier, slots = (value if isinstance(value := theirs.get(key), list) else [] for key in (CHANGED, SLOTS))
    process, *others = [*map(str, earlier), *[""] * (max(len(slots), 1) + 2 - len(earlier))]
    return [";".join(sorted({*filter(None, process.split(";")), *changes})), *others]


def cleaned(theirs: Mapping[str, Any], printer: Printer, *, tower_room: bool) -> tuple[dict[str, Any], list[str]]:
    """The settings, and what to tell their owner."""
    ours = without_secrets(theirs)
    off = {key: both for key, both in LAST_JOB.items() if theirs.get(key, both[0]) not in (both[0], "disabled_fuzzy")}
    if not tower_room:
        off |= {key: ("0", phrase("{what}, as its tower has no room", what=TOWERS[key])) for key in towers(theirs)}
    raised = {
        key: (f"{least}{unit}", phrase("{what} to {least}", what=name, least=str(least) + unit))
        for key, (least, unit, name) in _assumed(printer).items()
        if _too_low(theirs.get(key, least), least)
    }
    changes: dict[str, Any] = {key: value for key, (value, _) in (off | raised).items()}
    if any(ours.get(SCRIPTS) or ()):
        changes[SCRIPTS], off[SCRIPTS] = [], ("", phrase("post-processing scripts"))
    if changes:
        ours[CHANGED] = _listing(changes, theirs)
    notes = []
    if off:
        notes.append(
            phrase(
                "project.3mf has your settings, but turns off {what}.", what=listed(said for _, said in off.values())
            )
        )
    if raised:
        notes.append(
            phrase(
                "project.3mf has your settings, but raises {what}.", what=listed(said for _, said in raised.values())
            )
        )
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
                phrase(
                    "project.3mf still has your project's {theirs}, but the set is sized for {ours}. "
                    "Change it in the slicer.",
                    theirs=filaments[0],
                    ours=material,
                )
            )
    elif others := [
        phrase("{filament} in slot {slot}", filament=name, slot=slot)
        for slot, name in enumerate(filaments, 1)
        if slot not in suited
    ]:
        notes.append(
            phrase("project.3mf uses only your {ours} slots, and not {others}.", ours=material, others=listed(others))
        )
    paints = {paint.role for paint in design.paints.values() if paint.covers}
    own = suited[:-1] if paints and suited[1:] else suited  # the last is kept for the paint
    chosen = {role: own[index % len(own)] for index, role in enumerate(design.roles)} | dict.fromkeys(
        paints, suited[-1]
    )
    if paints and not suited[1:]:
        notes.append(
            phrase(
                "The painted faces will not show: project.3mf has one slot of {ours}. Add a second filament.",
                ours=material,
            )
        )
    for inlay in (part for part in design.parts if part.inlaid_in):
        host = next(part for part in design.parts if part.name == inlay.inlaid_in)
        if chosen[inlay.piece.color] == chosen[host.piece.color]:
            notes.append(
                phrase(
                    "The inlaid letters will not show: project.3mf has one slot of {ours}, and they need "
                    "a second filament. Add one and save your project again, or turn the inlay off to engrave them.",
                    ours=material,
                )
            )
    return chosen, notes


def disagreements(settings: Settings, own: profile.Profile) -> list[str]:
    pairs = {
        phrase("nozzle"): (own.nozzle, settings.nozzle),
        phrase("layer height"): (own.layer_height, settings.layer_height),
    }
    return [
        phrase(
            "project.3mf still has your project's {what} of {its} mm, but the set is sized for {ours}. "
            "Change it in the slicer.",
            what=what,
            its=its,
            ours=ours,
        )
        for what, (its, ours) in pairs.items()
        if its is not None and its != ours
    ]
