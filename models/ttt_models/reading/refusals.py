"""Why settings cannot be built, and the nearest that can."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, starmap
from typing import Any

from ttt_models.description.design import TOO_LARGE, GameSet
from ttt_models.errors import Message, joined, said
from ttt_models.reading.node import plain
from ttt_models.settings import schema
from ttt_models.settings.chosen import Changes, Fault, Settings
from ttt_models.settings.schema import Setting

MOST_OPTIONS = 3
MOST_CHANGES = 5  # in one way out
MOST_TRIALS = 2500
DRAWN = ("emblem", "text")  # kinds of setting

_Move = Callable[[int], Any]  # a setting's value so many steps away, or None if that is out of range


def printer_faults(settings: Settings) -> list[Fault]:
    found, (width, depth, height) = [], settings[schema.BED]
    if settings.bed.round and width != depth:
        cause = "a round bed gives its diameter twice"
        diameter = {schema.BED.key: (min(width, depth), min(width, depth), height)}
        found.append(Fault("round-bed", (schema.BED, schema.BED_SHAPE), cause, (diameter,)))
    if settings.layer_height > settings.nozzle:
        cause = f"layers cannot be taller than the {settings.nozzle:g} mm nozzle"
        found.append(Fault("layers", (schema.LAYER_HEIGHT,), cause))
    return found


def faults(game: GameSet, settings: Settings) -> list[Fault]:
    return printer_faults(settings) or game.faults(settings)


def shape_faults(game: GameSet, settings: Settings) -> list[Fault]:
    """Those that no larger bed would remove. With none, the set can at least be drawn."""
    return [fault for fault in game.faults(settings) if fault.id != TOO_LARGE]


def _moves(field: Setting[Any], now: Any) -> Iterator[tuple[_Move, ...]]:
    """Ways to move a setting, plainest first. Each has a move for each direction."""

    def stepped(value: float, steps: int) -> float | None:
        snap = math.floor if steps > 0 else math.ceil
        moved = round((snap(round(value / field.step, 6)) + steps) * field.step, 6)
        return moved if field.low <= moved <= field.high else None

    def grown(axes: tuple[int, ...]) -> _Move:
        def move(steps: int) -> tuple[float, ...] | None:
            least = stepped(min(now[axis] for axis in axes), steps)
            if least is None:
                return None
            return tuple(max(side, least) if axis in axes else side for axis, side in enumerate(now))

        return move

    def shifted(steps: int) -> tuple[float, ...] | None:
        values = tuple(round(value + steps * field.step, 6) for value in now)
        return values if field.low <= min(values) and max(values) <= field.high else None

    def among(sizes: list[float]) -> _Move:
        return lambda steps: sizes[steps - 1] if steps <= len(sizes) else None

    if field.sold_in:
        yield among([size for size in field.sold_in if size > now]), among([s for s in field.sold_in[::-1] if s < now])
    elif field is schema.BED:
        yield from ((grown(axes),) for axes in ((0, 1), (2,), (0, 1, 2)))
    elif field.kind == "numbers":
        yield shifted, lambda steps: shifted(-steps)
    elif field.kind == "number":
        yield (lambda steps: stepped(now, steps)), (lambda steps: stepped(now, -steps))


def _nearest(moves: tuple[_Move, ...], works: Callable[[Any], bool]) -> Any:
    """Probe outward in growing strides, then close in on the edge."""
    before, steps = 0, 1
    while any(move(before + 1) is not None for move in moves):
        for move in moves:
            reach = next((n for n in range(steps, before, -1) if move(n) is not None), 0)
            if reach and works(move(reach)):
                while reach - before > 1:
                    middle = (reach + before) // 2
                    before, reach = (before, middle) if works(move(middle)) else (middle, reach)
                return move(reach)
        before, steps = steps, math.ceil(steps * 1.5)
    return None


@dataclass
class _Search:
    judge: Callable[[Settings], list[Fault]]
    fields: Mapping[str, Setting[Any]]
    giving_up: bool  # whether it may replace a team or a picture
    left: int = MOST_TRIALS

    def _faults(self, settings: Settings) -> list[Fault]:
        self.left -= 1
        return self.judge(settings)

    def _allowed(self, changes: Changes) -> bool:
        numbers = ((self.fields[key], value) for key, value in changes.items() if self.fields[key].kind == "numbers")
        return all(field.low <= min(values) and max(values) <= field.high for field, values in numbers)

    def _steps(self, settings: Settings, faults: list[Fault]) -> Iterator[Changes]:
        """Changes that each remove the first fault, whatever else they bring."""
        fault = faults[0]
        # Teams, pictures and text are slow to judge, so those that it does not concern are left out meanwhile.
        unconcerned = (field for field in self.fields.values() if field.kind in DRAWN and field not in fault.fields)
        bare = settings.changed({field.key: field.default for field in unconcerned})

        def removes_it(changes: Changes) -> bool:
            if self.left <= 0:
                return False
            left = set(self._faults(bare.changed(changes)))
            # One that can be given up on has a sure way out, so no step is worth another fault, which may hide it.
            return fault not in left and (left <= set(faults) or not fault.last_resort)

        if self.giving_up and fault.last_resort:
            yield from fault.last_resort
            return
        yield from islice(filter(removes_it, filter(self._allowed, fault.tries)), MOST_OPTIONS)
        for field in fault.fields:
            for moves in _moves(field, settings[field]):
                if (value := _nearest(moves, lambda value, key=field.key: removes_it({key: value}))) is not None:  # type: ignore[misc]
                    yield {field.key: value}
                    break

    def ways(self, settings: Settings, depth: int) -> Iterator[Changes]:
        """Changes that leave no fault: each way to remove the first, with the first way to remove the rest."""
        if not (found := self._faults(settings)):
            yield {}
            return
        for step in self._steps(settings, found) if depth else ():
            if (rest := next(self.ways(settings.changed(step), depth - 1), None)) is not None:
                yield {**step, **rest}

    def _pared(self, settings: Settings, way: Changes) -> Changes:
        """Without any change that a later one has made needless."""
        for needless in list(way)[:-1]:
            rest = {key: value for key, value in way.items() if key != needless}
            way = way if self._faults(settings.changed(rest)) else rest
        return {key: value for key, value in way.items() if value != settings.values[key]}

    def simplest(self, settings: Settings, most: int) -> list[Changes]:
        found = dict[frozenset[str], Changes]()
        for depth in range(1, MOST_CHANGES + 1):
            for way in self.ways(settings, depth):
                needed = self._pared(settings, way)
                found.setdefault(frozenset(needed), needed)
                if len(found) == most:
                    break
            if found:
                break
        return sorted((way for keys, way in found.items() if not any(fewer < keys for fewer in found)), key=len)


def nearest_working(
    judge: Callable[[Settings], list[Fault]], fields: Mapping[str, Setting[Any]], settings: Settings
) -> list[Changes]:
    """Each has been tried, and alone removes every fault. The simplest come first.

    A team or a picture is given up only if it is itself at fault, or if nothing else works.
    """
    at_fault = any(fault.last_resort for fault in judge(settings))
    options = _Search(judge, fields, giving_up=False).simplest(settings, MOST_OPTIONS - at_fault)
    if at_fault or not options:
        options += _Search(judge, fields, giving_up=True).simplest(settings, 1)
    return options


def worded(options: list[Changes], fields: Mapping[str, Setting[Any]]) -> Message:
    def change(key: str, value: Any) -> Message:
        typed = json.dumps(value, ensure_ascii=False) if isinstance(value, str) else plain(value)
        return said("set ", fields[key], f" to {typed}")

    return joined(", or ", (joined(" and ", starmap(change, way.items())) for way in options))
