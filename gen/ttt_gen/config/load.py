"""Resolving settings. Later wins: defaults, CONFIG, --printer, --set, --clearance."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ttt_gen import files
from ttt_gen.config import advice, bundled, keys, layers, values
from ttt_gen.config.layers import ConfigError, Entry, Problem
from ttt_gen.errors import UserError, shown
from ttt_gen.printers import choose
from ttt_models import schema
from ttt_models.design import Design, GameSet, Story
from ttt_models.sets import DEFAULT_SET, games
from ttt_models.settings import Settings

DEFAULT_PRESET = "default"
BED_KEYS = ("printer.bed_shape", "printer.origin", "printer.exclude")


@dataclass(frozen=True)
class Request:
    """The command line's say on settings."""

    config: str | None = None
    printer: str | None = None
    profile: str | None = None
    assignments: Sequence[str] = ()
    clearance: str | None = None


@dataclass(frozen=True)
class Resolved:
    game: GameSet
    settings: Settings
    name: str = DEFAULT_PRESET
    warnings: tuple[str, ...] = ()

    def design(self) -> Design:
        return self.game.design(self.settings)

    def story(self) -> Story:
        return self.game.story(self.settings)


def _config(config: str) -> tuple[str, list[Entry]]:
    path, presets = Path(config).expanduser(), bundled.presets()
    if config.lower() in presets and not path.is_file():
        path = presets[config.lower()]
        return path.stem, layers.from_yaml(path.read_bytes(), f"preset {path.stem}")
    if not path.exists():
        close = difflib.get_close_matches(path.stem.lower(), presets, 1)
        hint = f"Did you mean {close[0]}?" if close else f"The presets are {', '.join(presets)}."
        raise UserError(f"There is no file or preset called '{shown(config, 200)}'. {hint}")
    data = files.read(path, layers.LARGEST_CONFIG, "a config", pipes=True)
    return path.stem.strip(".") or DEFAULT_PRESET, layers.from_yaml(data, str(path))


def _game(entries: Sequence[Entry]) -> GameSet | None:
    """None if the set is misspelt, and so unknown."""
    named = [entry for entry in entries if entry.key == keys.SET.key]
    try:
        return games()[values.value(named[-1].node, keys.SET) if named else DEFAULT_SET]
    except values.BadValue:
        return None


def _read(entry: Entry, game: GameSet | None) -> Any:
    fields = keys.fields(game) if game else keys.every_field()
    if entry.problem:
        raise values.BadValue(entry.problem)
    if entry.key in fields:
        value = values.value(entry.node, fields[entry.key])
        if entry.key == keys.VERSION.key and value > schema.CONFIG_VERSION:
            newest = f"this ttt-models reads up to {schema.CONFIG_VERSION}"
            raise values.BadValue(f"version {value} is newer than this program: {newest}. Upgrade ttt-models")
        return value
    owner = next((other.name for other in games().values() if entry.key in keys.fields(other)), None)
    if owner and game:
        raise values.BadValue(f"this belongs to the {owner} set, not {game.name}. Remove it, or use `set: {owner}`")
    raise values.BadValue(f"unknown key. {keys.suggestion(entry.key, list(fields))}")


def read_entries(entries: Iterable[Entry], game: GameSet | None) -> tuple[dict[str, Any], list[Problem]]:
    given, problems = {}, []
    for entry in entries:
        try:
            given[entry.key] = _read(entry, game)
        except values.BadValue as error:
            problems.append(Problem(entry.origin, (entry.key,), str(error) + ("" if str(error)[-1] == "?" else ".")))
        if len(problems) > layers.MOST_PROBLEMS:
            break
    return given, problems


def settle(entries: Sequence[Entry], *, buildable: bool = True) -> Resolved:
    """Settings from entries, or every problem with them at once."""
    game = _game(entries)
    given, problems = read_entries(entries, game)
    if problems:
        raise ConfigError([problem for problem in problems if problem.keys == ("version",)] or problems)
    assert game
    given = {**game.implied(given), **given}
    settings = Settings({key: given.get(key, _typed(field)) for key, field in keys.fields(game).items()})
    faults = advice.faults(game, settings) if buildable else advice.printer_faults(settings)
    origins = {entry.key: entry.origin for entry in entries}
    for fault in faults:
        # Blame the key that the user set, if there is one.
        blamed = tuple(sorted(fault.keys, key=lambda key: settings[key] == keys.fields(game)[key].default))
        message = f"{fault.cause}. To fix it, {advice.remedy(game, settings, fault, faults)}."
        problems.append(Problem(origins.get(blamed[0], ""), blamed, message))
    if problems:
        raise ConfigError(problems)
    return Resolved(game, settings)


def _typed(field: schema.Field) -> Any:
    return values.value(values.node_of(field.default), field)


def from_values(data: Any, name: str, *, buildable: bool = True) -> Resolved:
    """Settings from a nested or dotted mapping of Python values."""
    return settle(layers.from_tree(values.node_of(data), name), buildable=buildable)


def flag_entries(request: Request) -> list[Entry]:
    flags = [entry for assignment in request.assignments for entry in layers.from_flag(assignment)]
    if request.clearance is not None:
        flags += layers.from_flag(f"{schema.CLEARANCE.key}={request.clearance}", "--clearance")
    return flags


def resolve(request: Request, *, buildable: bool = True) -> Resolved:
    name, entries = _config(request.config or DEFAULT_PRESET)
    flags = flag_entries(request)
    printer, warnings = choose.printer(request.printer, request.profile)
    if any(entry.key == schema.BED.key for entry in printer):  # another bed has its own shape and corners
        entries = [entry for entry in entries if entry.key not in BED_KEYS]
    if game := _game(entries + flags):
        # One printer file serves every set, so fits for another set's joints are no mistake there.
        foreign = [
            e for e in printer if e.key in keys.every_field() and e.key not in keys.fields(game) and not e.problem
        ]
        printer = [entry for entry in printer if entry not in foreign]
        if unused := [key for key, value in read_entries(foreign, None)[0].items() if value]:
            warnings.append(f"The {game.name} set has no joint for {', '.join(unused)} in the printer file.")
    resolved = settle(entries + printer + flags, buildable=buildable)
    return Resolved(resolved.game, resolved.settings, name, tuple(warnings))
