"""One step toward a better fit, and the parts that it changes."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ttt_models.description import remix
from ttt_models.description.design import TOO_LARGE, Design, GameSet, Part
from ttt_models.errors import UserError, said, shown
from ttt_models.languages import phrase
from ttt_models.reading import keys, refusals
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import Symptoms

REDRAW = phrase("Its maker's own part must be redrawn. `ttt-models reprint` says by how much.")
LEAST_STEP = 0.3  # of a whole one: any less is not worth a reprint


class PrintFault(NamedTuple):
    """A fault of the printing that feels like a wrong fit. No new file cures it."""

    name: str
    sign: str  # how to tell it from a wrong clearance
    cure: str


PRINT_FAULTS = (
    PrintFault(
        phrase("A warped part"),
        phrase(
            "It rocks on a flat table, or light shows under a corner. It binds at some corners and gapes at others."
        ),
        phrase(
            "Wash the bed, and heat it 5 degrees more. Turn the fan off for the first three layers, and keep "
            "draughts away. If a corner still lifts, rub the bed with a glue stick."
        ),
    ),
    PrintFault(
        phrase("A flared first layer (elephant foot)"),
        phrase(
            "A fingernail catches on a lip round the edge that lay on the bed. "
            "It binds only there, and slides elsewhere."
        ),
        phrase(
            "Set the slicer's elephant foot compensation to 0.15 mm "
            "(in Cura, Initial Layer Horizontal Expansion to -0.15), or raise the nozzle's first layer by 0.05 mm."
        ),
    ),
)


@dataclass(frozen=True, kw_only=True)
class Cure:
    """One symptom of a printed set, and its cure. The guide, the site, a release and the customiser all list these."""

    key: str  # of the setting that cures it
    way: int  # that the setting moves: 1 is looser, and -1 tighter
    symptom: str
    flag: str  # of `calibrate`
    label: str  # for the name of a spare part's file
    value: float | None  # of that setting; None at the end of its range
    parts: tuple[Part, ...]  # to print again
    stopped: str  # why there are none


@lru_cache(maxsize=32)
def designed(game: GameSet, settings: Settings) -> Design:
    """Remembered, since a set's cures and spares ask for the same few designs again and again."""
    return remix.designed(game, settings)


def reprints(game: GameSet, before: Settings, after: Settings) -> list[Part]:
    recipes = [part.recipe for part in designed(game, before).parts]
    return [part for part in designed(game, after).parts if part.recipe not in recipes]


def stepped(game: GameSet, settings: Settings, key: str, way: int) -> float | None:
    """A fit, one step looser (1) or tighter (-1), or as much of a step as still builds. None if too little is left.

    A step is measured on the joint, since a fit that is past the end of its range must first come back to it.
    """
    setting, symptoms = keys.fields(game)[key], keys.joint_symptoms()[key]

    def size(value: float) -> float | None:
        trial = settings.changed({key: value})
        if not setting.low <= value <= setting.high or refusals.faults(game, trial):
            return None
        found = designed(game, trial).sizes.get(symptoms.moves)
        return found if isinstance(found, float) else None

    def moved(hundredths: int) -> float:
        return round(settings[setting] + way * hundredths / 100, 4) + 0.0

    if (start := size(settings[setting])) is None:
        return None
    whole = round(100 * symptoms.step)
    if LEAST_STEP * symptoms.step <= -way * settings[setting] < symptoms.step and size(0.0) not in (None, start):
        return 0.0  # a short step is taken back, and not overshot
    best, furthest = None, LEAST_STEP * symptoms.step
    for value in map(moved, (whole, *range(1, round(100 * (setting.high - setting.low))))):
        if (found := size(value)) is None:
            if value != moved(whole):
                break
        elif (change := round(abs(found - start), 4)) >= symptoms.step:
            return value
        elif change > furthest or (change == furthest and best == moved(whole)):
            best, furthest = value, change
    return best


def end_of_range(game: GameSet, settings: Settings, key: str, way: int) -> str:
    """Why a fit cannot be stepped that way, and what to do."""
    trial = settings.changed({key: settings.values[key] + way * keys.joint_symptoms()[key].step})
    if any(fault.id == TOO_LARGE for fault in refusals.faults(game, trial)):
        return phrase("The bed is what stops this joint. It needs a larger printer, or a smaller set.")
    return phrase("This joint can go no further that way. Print the coupon again, and use the set for its number.")


def cured(game: GameSet, settings: Settings, key: str, complaint: str) -> float:
    ways = {
        word: way
        for symptoms in keys.joint_symptoms().values()
        for word, way in zip(symptoms.words, (1, -1), strict=True)
    }
    if (way := ways.get(complaint.lower())) is None:
        raise UserError(
            f"'{shown(complaint)}' is not a complaint. Say {' or '.join(keys.joint_symptoms()[key].words)}."
        )
    if key not in (own := joints(game, settings)):
        flags = " and ".join([*(f"--{symptoms.flag}" for symptoms in own.values()), "--slides"])
        raise UserError(f"This set has no part that --{keys.joint_symptoms()[key].flag} is about. It takes {flags}.")
    if (value := stepped(game, settings, key, way)) is None:
        raise UserError(
            said(keys.fields(game)[key], f" is at {settings.values[key]:g}. {end_of_range(game, settings, key, way)}")
        )
    return value


def fits(settings: Settings) -> dict[str, float]:
    return {key: value for key, value in settings.values.items() if key in keys.joint_symptoms()}


def cures_in(settings: Settings) -> dict[str, float]:
    """Each fit that has been moved."""
    return {key: value for key, value in fits(settings).items() if value}


def cut_back(game: GameSet, before: Settings, after: Settings) -> dict[str, float]:
    """The cures that a change would take some of the effect from, and what would be left of each."""

    def effect(settings: Settings, key: str) -> float:
        moves = keys.joint_symptoms()[key].moves
        cured, plain = (designed(game, each).sizes[moves] for each in (settings, settings.changed({key: 0.0})))
        assert isinstance(cured, float) and isinstance(plain, float)
        return round(abs(cured - plain), 2)

    if refusals.shape_faults(game, before):
        return {}
    kept = cures_in(before).items() & cures_in(after).items()
    left = ((key, value, effect(after, key)) for key, value in sorted(kept) if key in joints(game, after))
    return {
        key: math.copysign(now, value)
        for key, value, now in left
        if key in joints(game, before) and now < effect(before, key)
    }


def joints(game: GameSet, settings: Settings) -> dict[str, Symptoms]:
    """The joints that this set has, by the key of the setting that cures each."""
    sizes = designed(game, settings).sizes
    return {
        key: symptoms
        for key, symptoms in keys.joint_symptoms().items()
        if key in settings.values and symptoms.moves in sizes
    }


def redraws(game: GameSet, before: Settings, after: Settings) -> list[str]:
    """What a change of tuning asks of a maker, as no setting can move their own shapes."""
    own, found = [part.name for part in reprints(game, before, after) if part.is_fixed], []
    for key, symptoms in joints(game, before).items() if own else ():
        old, new = (designed(game, each).sizes[symptoms.moves] for each in (before, after))
        assert isinstance(old, float) and isinstance(new, float)
        tried = (before.changed({key: before.values[key] + way * symptoms.step}) for way in (1, -1))
        names = {part.name for each in tried for part in reprints(game, before, each)}.intersection(own)
        if names and abs(new - old) > 0.005:
            change = f"{abs(new - old):.2f} mm {'more' if new > old else 'less'}"
            found.append(
                f"Its maker's own {' and '.join(sorted(names))} must be redrawn, with {symptoms.in_words} {change}."
            )
    return found or [f"Its maker's own {name} must be redrawn for these settings." for name in own]


@lru_cache(maxsize=4)
def cures(game: GameSet, settings: Settings) -> tuple[Cure, ...]:
    found = []
    for key, symptoms in joints(game, settings).items():
        for way, symptom, word, cure in symptoms.each:
            value = stepped(game, settings, key, way)
            after = settings if value is None else settings.changed({key: value})
            redrawn = redraws(game, settings, after)
            parts = () if redrawn else tuple(reprints(game, settings, after))
            flag, label = f"--{symptoms.flag} {word}", f"{symptoms.flag}-{cure}"
            stopped = "" if parts else (REDRAW if redrawn else end_of_range(game, settings, key, way))
            found.append(
                Cure(
                    key=key, way=way, symptom=symptom, flag=flag, label=label, value=value, parts=parts, stopped=stopped
                )
            )
    return tuple(found)
