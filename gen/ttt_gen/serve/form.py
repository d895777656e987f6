"""The settings, in the order in which a present is made, with each problem and warning shown at its control."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from nicegui import ui

from ttt_gen.serve import controls
from ttt_gen.serve.actions import focus
from ttt_gen.serve.choices import COPIES, PARTS, Choices, preset
from ttt_gen.serve.gallery_control import Pictures
from ttt_gen.serve.printer_list import PrinterList
from ttt_models.description.design import GameSet
from ttt_models.errors import keys_of, on_page
from ttt_models.reading import keys
from ttt_models.reading.entries import Problem
from ttt_models.settings import schema

LOST, CURES, UPGRADE = "I have lost a piece", "Something does not fit", "Today's design"  # only in mending
YOURS, PRINTER, PRINT, SIZES = "Make it yours", "Your printer", "Print", "Sizes and fits"
IN_MENDING = {YOURS: "Change something", PRINTER: "Print on another printer", PRINT: "Weight, time and checks"}
WITHOUT_CONTROLS = (keys.VERSION, keys.SET, schema.PRINTER_NAME, schema.ORIGIN, schema.EXCLUDE, schema.GUIDE_LANGUAGE)


def _groups(game: GameSet, *, mending: bool) -> dict[schema.Setting[Any], str]:
    """The group of each setting, in order."""
    found = dict.fromkeys((*game.yours, schema.LANGUAGE), YOURS)
    found |= dict.fromkeys((*schema.PRINTER_FIELDS, schema.PAPER), PRINTER)
    found |= dict.fromkeys(() if mending else (COPIES, PARTS), PRINT)
    found |= {field: SIZES for field in keys.fields(game).values() if field not in found}
    return {field: group for field, group in found.items() if field not in WITHOUT_CONTROLS}


class Form:
    def __init__(
        self,
        changed: Callable[[str, Any, controls.Gesture], None],
        use_printer: Callable[[str], None],
        pictures: Pictures,
    ) -> None:
        self._changed, self._pictures = changed, pictures
        self.controls: dict[str, controls.Control] = {}
        titles = (UPGRADE, LOST, CURES, YOURS, PRINTER, PRINT, SIZES)
        self.groups = {title: ui.expansion(title).props("dense").classes("group") for title in titles}
        with self.groups[PRINTER]:
            self.printers = PrinterList(use_printer)
        self._places, self._general = {}, {}  # by group: its controls, and warnings that are about no one of them
        for title in (YOURS, PRINTER, PRINT, SIZES):
            with self.groups[title]:
                self._general[title], self._places[title] = controls.warning(), ui.element().classes("fields")
        self._group: dict[str, str] = {}  # of each control
        self._warned = deque[tuple[str, ui.label]]()
        self._last = ""  # the key that was changed
        self._mending: bool | None = None  # as it was last drawn

    def _draw(self, groups: dict[schema.Setting[Any], str]) -> None:
        self.controls, self._group = {}, {field.key: title for field, title in groups.items()}
        self._warned.clear()
        for place in self._places.values():
            place.clear()
        for field, title in groups.items():
            with self._places[title]:
                self.controls[field.key] = controls.Control(field, self._change, self._pictures)

    def _for_the_job(self, mending: bool) -> None:
        self._mending = mending
        for title, group in self.groups.items():
            group.set_text(IN_MENDING.get(title, title) if mending else title)
            group.set_visibility(title in self._places or (mending and title != UPGRADE))
            group.value = title not in self._places if mending else title == YOURS

    def show(self, choices: Choices) -> None:
        shown, groups = choices.shown, _groups(preset(choices.preset).game, mending=bool(choices.mending))
        if self._mending != bool(choices.mending):
            self._for_the_job(bool(choices.mending))
        if self.controls.keys() != {field.key for field in groups}:
            self._draw(groups)
        for key, control in self.controls.items():
            control.show(shown[key], choices.pictures.get(key, ""))
            control.refusal.set_text("")
            if needs := control.field.only_with:
                control.whole.set_visibility(needs in shown.items() or shown[key] != control.field.default)
        self.printers.show(shown)

    def _change(self, key: str, value: Any, gesture: controls.Gesture) -> None:
        self._last = key
        self._changed(key, value, gesture)

    def show_problems(self, problems: list[Problem]) -> list[str]:
        """In place of any earlier ones. Gives each with the name of its control."""
        named, placed = [], {key: list[str]() for key in self.controls}
        for problem in problems:
            words, places = on_page(problem.message), [key for key in problem.keys if key in self.controls]
            if places:
                key = self._last if self._last in places else places[0]
                placed[key].append(words[:1].upper() + words[1:])
                self.groups[self._group[key]].open()
            named.append(f"{self.controls[key].field.label}: {words}" if places else words)
        for key, each in placed.items():
            self.controls[key].message.set_text(" ".join(each))
        return named

    def show_warnings(self, warnings: Iterable[str]) -> int:
        """In place of any earlier ones. Gives how many there are."""
        places = {key: (self._group[key], control.warning) for key, control in self.controls.items()}
        places[schema.PRINTER_NAME.key], usual = (PRINTER, self._general[PRINTER]), (PRINT, self._general[PRINT])
        placed = {place: list[str]() for place in (*places.values(), usual)}
        for warning in dict.fromkeys(warnings):
            placed[next((places[key] for key in keys_of(warning) if key in places), usual)].append(on_page(warning))
        for (_, label), words in placed.items():
            label.set_text("\n".join(words))
        self._warned = deque(place for place, words in placed.items() if words)
        return sum(map(len, placed.values()))

    def go_to_a_warning(self) -> None:
        """Each in turn."""
        if self._warned:
            title, label = self._warned[0]
            self._warned.rotate(-1)
            self.groups[title].open()
            focus(label)
