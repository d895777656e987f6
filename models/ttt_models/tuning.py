"""One step toward a better fit, and the parts that it changes."""

from typing import NamedTuple

from ttt_models.description.design import GameSet, Part
from ttt_models.errors import UserError, shown
from ttt_models.reading import cures, keys
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import Mend

LEAST_STEP = 0.3  # of a whole one: any less is not worth a reprint


class Remedy(NamedTuple):
    key: str
    mend: Mend
    parts: list[Part]  # to print again


def reprints(game: GameSet, before: Settings, after: Settings) -> list[Part]:
    recipes = [part.recipe for part in game.design(before).parts]
    return [part for part in game.design(after).parts if part.recipe not in recipes]


def stepped(game: GameSet, settings: Settings, key: str, way: int) -> float | None:
    """A fit, one step looser (1) or tighter (-1), or as much of a step as still builds. None if too little is left.

    A step is measured on the joint, since a fit that is past the end of its range must first come back to it.
    """
    setting, mend = keys.fields(game)[key], keys.mends()[key]

    def size(value: float) -> float | None:
        trial = settings.changed({key: value})
        if not setting.low <= value <= setting.high or cures.faults(game, trial):
            return None
        found = game.design(trial).sizes.get(mend.moves)
        return found if isinstance(found, float) else None

    def moved(hundredths: int) -> float:
        return round(settings[setting] + way * hundredths / 100, 4) + 0.0

    if (start := size(settings[setting])) is None:
        return None
    whole = round(100 * mend.step)
    best, furthest = None, LEAST_STEP * mend.step
    for value in map(moved, (whole, *range(1, round(100 * (setting.high - setting.low))))):
        if (found := size(value)) is None:
            if value != moved(whole):
                break
        elif (change := round(abs(found - start), 4)) >= mend.step:
            return value
        elif change > furthest or (change == furthest and best == moved(whole)):
            best, furthest = value, change
    return best


def mended(game: GameSet, settings: Settings, key: str, complaint: str) -> float:
    ways = {word: way for mend in keys.mends().values() for word, way in zip(mend.words, (1, -1), strict=True)}
    if complaint.lower() not in ways:
        raise UserError(f"'{shown(complaint)}' is not a complaint. Say {' or '.join(keys.mends()[key].words)}.")
    if key not in settings.values:
        raise UserError(f"The {game.name} set has no joint for {key}. Change its clearance with --slides.")
    if (value := stepped(game, settings, key, ways[complaint.lower()])) is None:
        raise UserError(
            f"{key} is at {settings.values[key]:g}, and going further would not give a better joint. "
            "Print the coupon again with the profile that you used for the set, and use its reading."
        )
    return value


def remedies(game: GameSet, settings: Settings) -> list[Remedy]:
    found = []
    for key, mend in keys.mends().items():
        steps = (stepped(game, settings, key, way) for way in (1, -1)) if key in settings.values else ()
        if (value := next((step for step in steps if step is not None), None)) is not None:
            found.append(Remedy(key, mend, reprints(game, settings, settings.changed({key: value}))))
    return found
