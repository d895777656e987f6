"""The settings, in the order in which a present is made, with each problem shown beside its control."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from ttt_gen.serve import controls
from ttt_gen.serve.choices import Choices, preset
from ttt_gen.serve.printer_list import PrinterList
from ttt_models.errors import on_page
from ttt_models.reading import keys
from ttt_models.reading.entries import Problem
from ttt_models.settings import schema

YOURS, PRINTER, PRINT, CURES, SIZES = (
    "Make it yours",
    "Your printer",
    "Print",
    "Something does not fit",
    "Sizes and fits",
)
WITHOUT_CONTROLS = (keys.VERSION, keys.SET, schema.PRINTER_NAME, schema.ORIGIN, schema.EXCLUDE, schema.GUIDE_LANGUAGE)


def _is_named_for_its_set(field: schema.Setting[Any]) -> bool:
    return field.key.partition(".")[0] in keys.SET.choices


def _group(field: schema.Setting[Any]) -> str:
    if field.personal or field is schema.LANGUAGE or _is_named_for_its_set(field):
        return YOURS
    return PRINTER if field in (*schema.PRINTER_FIELDS, schema.PAPER) else SIZES


def _rank(field: schema.Setting[Any]) -> int:
    """Within its group."""
    return (_is_named_for_its_set(field), bool(field.gallery), field.kind == "color", True).index(True)


class Form:
    def __init__(
        self,
        changed: Callable[[str, Any, controls.Gesture], None],
        use_printer: Callable[[str], None],
        pick_file: Callable[[ui.element, str], None],
    ) -> None:
        self._changed, self._pick_file = changed, pick_file
        self.controls: dict[str, controls.Control] = {}
        self.groups = {
            title: ui.expansion(title, value=title == YOURS).props("dense").classes("group")
            for title in (YOURS, PRINTER, PRINT, CURES, SIZES)
        }
        with self.groups[PRINTER]:
            self._printers = PrinterList(use_printer)
        self._places = {}
        for title in (YOURS, PRINTER, SIZES):
            with self.groups[title]:
                self._places[title] = ui.element().classes("fields")
        self._last = ""  # the key that was changed

    def _draw(self, fields: list[schema.Setting[Any]]) -> None:
        self.controls = {}
        for place in self._places.values():
            place.clear()
        for field in sorted(fields, key=_rank):
            with self._places[_group(field)]:
                self.controls[field.key] = controls.Control(field, self._change, self._pick_file)

    def show(self, choices: Choices) -> None:
        shown = choices.shown
        fields = [field for field in keys.fields(preset(choices.preset).game).values() if field not in WITHOUT_CONTROLS]
        if self.controls.keys() != {field.key for field in fields}:
            self._draw(fields)
        for key, control in self.controls.items():
            control.show(shown[key], choices.pictures.get(key, ""))
        self._printers.show(shown, has_project=bool(choices.project))

    def _change(self, key: str, value: Any, gesture: controls.Gesture) -> None:
        self._last = key
        self._changed(key, value, gesture)

    def clear_problems(self) -> None:
        for control in self.controls.values():
            control.message.set_text("")

    def show_problems(self, problems: list[Problem]) -> list[str]:
        """Gives those that have no control, or are not at the one in use."""
        elsewhere = []
        for problem in problems:
            words = on_page(problem.message)
            text, places = words[:1].upper() + words[1:], [key for key in problem.keys if key in self.controls]
            if places:
                key = self._last if self._last in places else places[0]
                self.controls[key].message.set_text(f"{self.controls[key].message.text} {text}".strip())
                self.groups[_group(keys.every_field()[key])].open()
            if self._last not in places:
                elsewhere.append(text)
        return elsewhere
