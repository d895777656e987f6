"""Figures as people read them, the same on the terminal, in the guide and in the customiser."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from ttt_gen.stored.steps import Line
from ttt_models.errors import shown
from ttt_models.geometry.drawing import is_outline
from ttt_models.languages import phrase
from ttt_models.reading import keys
from ttt_models.reading.node import plain
from ttt_models.settings.chosen import Settings
from ttt_models.settings.own import OWN
from ttt_models.settings.schema import PRINTER_NAME
from ttt_models.tuning import Cure

WARNING = phrase("Choking hazard: small parts. Not for children under 3 years.")
SPEEDS = {"standard": phrase("a standard printer"), "fast": phrase("a fast printer")}


def overall(sizes: Mapping[str, Any], name: str) -> str:
    return f"{name.capitalize()}: {' x '.join(f'{side:.0f}' for side in sizes[name])} mm"


def duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return (
        phrase("{hours} h {minutes:02} min", hours=hours, minutes=minutes)
        if hours
        else phrase("{minutes} min", minutes=minutes)
    )


def grams(by_color: Mapping[str, float], material: str) -> str:
    each = ", ".join(f"{role(name).lower()} {weight:.0f} g" for name, weight in by_color.items())
    return f"{sum(by_color.values()):.0f} g of {material} ({each})"


def margin(record: Mapping[str, Any]) -> str:
    """From a margin as the manifest holds it."""
    fat = float(record["fat"] or 0)
    if record["thin"] is None:
        return phrase("up to {fat:.2f} mm fat", fat=fat)
    return phrase("from {thin:.2f} mm thin to {fat:.2f} mm fat", thin=-float(record["thin"]), fat=fat)


def role(name: str) -> str:
    """Such as "Player 1"."""
    return re.sub(r"(?<=\D)(?=\d)", " ", name).capitalize()


def plates(records: Sequence[Mapping[str, Any]]) -> list[tuple[Mapping[str, Any], int]]:
    """Each different plate of a manifest, and how many times it is printed."""
    runs = (list(run) for _, run in groupby(records, lambda plate: plate.get("same_as", plate["file"])))
    return [(run[0], len(run)) for run in runs]


def print_time(seconds: float, speed: str) -> str:
    return phrase("about {time} on {printer}", time=duration(seconds), printer=SPEEDS[speed])


def each_set(manifest: Mapping[str, Any]) -> str:
    """What one of a batch takes. Nothing, if it is no batch of whole sets."""
    if (copies := manifest["order"]["copies"]) == 1 or manifest["order"]["parts"]:
        return ""
    grams = sum(manifest["estimated_grams"].values()) / copies
    return phrase("That is for {count} sets, of about {grams:.0f} g each.", count=copies, grams=grams)


def print_list(manifest: Mapping[str, Any]) -> list[tuple[Mapping[str, Any], dict[str, int]]]:
    """Each part that is to be printed, and how many of it in each colour."""
    wanted = manifest["to_print"]
    counts = (
        (part, {each["color"]: each["count"] for each in wanted if each["part"] == part["name"]})
        for part in manifest["parts"]
    )
    return [(part, copies) for part, copies in counts if copies]


def markdown(text: str) -> str:
    """So that it stays text."""
    return re.sub(r"([][\\`*_<>#!|~&])", r"\\\1", text)


def copies(counts: Mapping[str, int], color_names: Mapping[str, str]) -> str:
    return " and ".join(f"{count} in {color_names[role]}" for role, count in counts.items())


def lines(listed: Iterable[Line]) -> str:
    counts = Counter[str]()
    for line in listed:
        counts[shown(line.part)] += line.count
    return ", ".join(f"{count} {part}" for part, count in counts.items()) or "nothing"


def brief(value: Any) -> str:
    """Of a setting."""
    return "a picture" if is_outline(str(value)) else shown(plain(value))


def setting(key: str, value: Any) -> str:
    """By its label."""
    label = keys.every_field()[key].label
    if isinstance(value, bool):
        return f"{label}: {'yes' if value else 'no'}"
    words = ", ".join(map(plain, value)) if isinstance(value, tuple) and key != OWN.key else brief(value)
    return label if key == OWN.key else f"{label}: {words or 'none'}"


def cure(key: str, value: float) -> str:
    looser, tighter = keys.joint_symptoms()[key].spares
    return f"{keys.every_field()[key].label} {abs(value):g} mm {looser if value > 0 else tighter}"


def weakened(cure: Cure) -> str:
    """Of a spare that has another cure too."""
    return phrase(
        "These cures conflict, so it does less for “{symptom}” than that one's own spare.", symptom=cure.symptom
    )


def printer(settings: Settings) -> str:
    name = settings[PRINTER_NAME] or f"{settings.bed}"
    return f"the {name} ({settings.nozzle:g} mm nozzle, {settings.material.name}, clearance {settings.clearance:g})"


def assignments(settings: Settings, cures: Iterable[Cure]) -> str:
    """The cures that a set has had, as the Custom set form takes them."""
    keys = dict.fromkeys(cure.key for cure in cures)
    return " ".join(f"{key}={settings.values[key]:g}" for key in keys if settings.values[key])


def gains(shortfalls: Sequence[str], most: int = 3) -> str:
    """What an upgrade would gain."""
    rest = f", and {len(shortfalls) - most} more" if shortfalls[most:] else ""
    return f"An upgrade would pass these checks too: {'; '.join(shortfalls[:most])}{rest}."
