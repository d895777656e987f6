"""One step toward a better fit, and the parts that it changes."""

from typing import NamedTuple

from ttt_models.description.design import GameSet, Part
from ttt_models.errors import UserError, shown
from ttt_models.reading import cures, keys
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import Mend


class Remedy(NamedTuple):
    key: str
    mend: Mend
    parts: list[Part]  # to print again


def reprints(game: GameSet, before: Settings, after: Settings) -> list[Part]:
    recipes = [part.recipe for part in game.design(before).parts]
    return [part for part in game.design(after).parts if part.recipe not in recipes]


def stepped(game: GameSet, settings: Settings, key: str, way: int) -> float | None:
    """One step looser (1) or tighter (-1), or as much of one as still builds and makes a difference."""
    field = keys.fields(game)[key]
    for hundredths in range(round(100 * keys.mends()[key].step), 0, -1):
        value = round(settings[field] + way * hundredths / 100, 4) + 0.0
        trial = settings.changed({key: value})
        if field.low <= value <= field.high and not cures.faults(game, trial) and reprints(game, settings, trial):
            return value
    return None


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
