"""From entries to settings that can be built, or to every problem with them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ttt_models.description import remix
from ttt_models.description.design import Design, GameSet
from ttt_models.description.guide import Guide
from ttt_models.errors import BadValue, about, joined, said
from ttt_models.pictures.refusals import LEFT_OUT
from ttt_models.reading import keys, refusals, values
from ttt_models.reading.entries import MOST_PROBLEMS, ConfigError, Entry, Problem, from_tree
from ttt_models.reading.folders import Opener, nowhere
from ttt_models.reading.node import node_of
from ttt_models.sets import DEFAULT_SET, games
from ttt_models.settings import schema
from ttt_models.settings.chosen import Changes, Fault, Settings
from ttt_models.settings.own import OWN

DEFAULT_PRESET = "default"
# Another printer's bed replaces these too.
BED_KEYS = tuple(field.key for field in (schema.PRINTER_NAME, schema.BED_SHAPE, schema.ORIGIN, schema.EXCLUDE))
# And in a built set, these, which came from the last printer or its slicer.
SLICER_KEYS = tuple(
    field.key for field in (schema.FIRST_LAYER, schema.SPEED, schema.COLOR_CHANGE, schema.XY_COMPENSATION)
)
COMPENSATED = about(
    schema.XY_COMPENSATION,
    "Your slicer has XY compensation, which changes every gap. "
    "Print the coupon with this same profile, so that your clearance allows for it.",
)


@dataclass(frozen=True)
class Resolved:
    """What reading a request gives: settings that can be built, their game, and what else was found on the way."""

    game: GameSet
    settings: Settings
    name: str = DEFAULT_PRESET
    warnings: tuple[str, ...] = ()
    traced: tuple[str, ...] = ()  # the keys that named a picture. A built set has only its outline
    project: Mapping[str, Any] | None = None  # the settings of the user's own Bambu Studio or OrcaSlicer project

    def design(self) -> Design:
        return remix.designed(self.game, self.settings)

    def guide(self) -> Guide:
        return self.game.guide(self.settings)


def game_of(entries: Sequence[Entry]) -> GameSet | None:
    """None if the set is misspelt, and so unknown."""
    named = [entry for entry in entries if entry.key == keys.SET.key]
    try:
        return games()[values.value(named[-1].node, keys.SET) if named else DEFAULT_SET]
    except BadValue:
        return None


def _read(entry: Entry, game: GameSet | None) -> Any:
    fields = keys.fields(game) if game else keys.every_field()
    if entry.problem:
        raise BadValue(entry.problem)
    if entry.key in fields:
        value = values.value(entry.node, fields[entry.key])
        if entry.key == keys.VERSION.key and value > schema.CONFIG_VERSION:
            newest = f"this ttt-models reads up to {schema.CONFIG_VERSION}"
            raise BadValue(f"version {value} is newer than this program: {newest}. Upgrade ttt-models")
        return value
    owner = next((other.name for other in games().values() if entry.key in keys.fields(other)), None)
    if owner and game:
        raise BadValue(f"this belongs to the {owner} set, not {game.name}. Remove it, or use `set: {owner}`")
    raise BadValue(f"unknown key. {keys.suggestion(entry.key, list(fields))}")


def read_entries(entries: Iterable[Entry], game: GameSet | None) -> tuple[dict[str, Any], list[Problem]]:
    given, problems = {}, []
    for entry in entries:
        try:
            given[entry.key] = _read(entry, game)
        except BadValue as error:
            problems.append(
                Problem(entry.origin, (entry.key,), said(error.args[0], "" if str(error).endswith("?") else "."))
            )
        if len(problems) > MOST_PROBLEMS:
            break
    return given, problems


def _refusal(faults: list[Fault], options: list[Changes], settings: Settings, entries: Sequence[Entry]) -> ConfigError:
    origins, problems = {entry.key: entry.origin for entry in entries}, []
    for fault in faults:
        # Blame the key that the user set, if there is one.
        blamed = tuple(field.key for field in sorted(fault.fields, key=lambda field: settings[field] == field.default))
        problems.append(Problem(origins.get(blamed[0], ""), blamed, said(fault.cause, ".")))
    no_way = said("change ", joined(" and ", faults[0].fields), ": no small change is enough")
    advised = refusals.worded(options, keys.every_field()) or no_way
    fix = said(problems[-1].message, f" To fix {'it' if len(faults) == 1 else 'all this'}, ", advised, ".")
    return ConfigError([*problems[:-1], replace(problems[-1], message=fix)])


def completed(game: GameSet, given: Mapping[str, Any]) -> Settings:
    """With whatever follows from the given values, and defaults for the rest."""
    known = {**game.implied(given), **given}
    if (nozzle := known.get(schema.NOZZLE.key, math.inf)) < schema.LAYER_HEIGHT.default:
        known.setdefault(schema.LAYER_HEIGHT.key, round(nozzle / 2, 3))
    return Settings({key: known.get(key, _typed(field)) for key, field in keys.fields(game).items()})


def following(game: GameSet, values: Mapping[str, Any]) -> set[str]:
    """The settings that are just what the others imply. In a preset or a built set, these follow any change."""
    return {key for key, value in game.implied(values).items() if values.get(key) == value}


def settle(entries: Sequence[Entry], *, buildable: bool = True) -> Resolved:
    """Settings from entries, or every problem with them at once."""
    game = game_of(entries)
    given, problems = read_entries(entries, game)
    if problems:
        raise ConfigError([problem for problem in problems if problem.keys == ("version",)] or problems)
    assert game
    settings = completed(game, given)
    judge = partial(refusals.faults, game) if buildable else refusals.printer_faults
    if faults := judge(settings):
        raise _refusal(faults, refusals.nearest_working(judge, keys.fields(game), settings), settings, entries)
    if buildable and (misplaced := remix.problems(game, settings)):
        origin = next(entry.origin for entry in entries[::-1] if entry.key == OWN.key)
        raise ConfigError([Problem(origin, (OWN.key,), message) for message in misplaced])
    nodes = {entry.key: entry.node for entry in entries}
    traced = tuple(key for key, node in nodes.items() if node.is_traced)
    warnings: list[str] = [said(keys.fields(game)[key], LEFT_OUT) for key in traced if nodes[key].loses_much]
    if settings[schema.XY_COMPENSATION] not in (None, (0, 0)):
        warnings.append(COMPENSATED)
    if buildable:
        warnings += [*game.warnings(settings), *remix.warnings(settings)]
    return Resolved(game, settings, traced=traced, warnings=tuple(warnings))


def _typed(field: schema.Setting[Any]) -> Any:
    return values.value(node_of(field.default), field)


def from_values(data: Any, name: str, *, buildable: bool = True, opener: Opener = nowhere) -> Resolved:
    """Settings from a nested or dotted mapping of Python values."""
    return settle(from_tree(node_of(data, opener), name), buildable=buildable)
