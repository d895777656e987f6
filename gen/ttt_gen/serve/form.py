"""The settings, in groups, with each problem shown beside its control."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from ttt_gen.serve import controls
from ttt_gen.serve.choices import Choices, preset
from ttt_gen.serve.printer_list import PrinterList
from ttt_models.reading import keys
from ttt_models.reading.entries import Problem
from ttt_models.settings import schema

# A setting goes in the first group that has its prefix.
GROUPS = {
    "Fit": ("printer.clearance", "fits."),
    "Printer": ("printer.",),
    "Colours": ("colors.", "card."),
    "The set": ("",),
}
ORDER = ("The set", "Colours", "Printer", "Fit")
WITHOUT_CONTROLS = (keys.VERSION, keys.SET, schema.PRINTER_NAME, schema.ORIGIN, schema.EXCLUDE)


def _group(key: str) -> str:
    return next(title for title, prefixes in GROUPS.items() if key.startswith(prefixes))


class Form:
    def __init__(self, changed: Callable[[str, Any, float], None], use_printer: Callable[[str], None]) -> None:
        self._changed, self._use_printer = changed, use_printer
        self._controls: dict[str, controls.Control] = {}
        self._groups = {
            title: ui.expansion(title, value=title in ("The set", "Fit")).props("dense").classes("group")
            for title in ORDER
        }
        self._last = ""  # the key that was changed

    def _draw(self, fields: list[schema.Setting[Any]], shown: dict[str, Any]) -> None:
        self._controls = {}
        for title, group in self._groups.items():
            with group.clear():
                if title == "Printer":
                    self._printers = PrinterList(self._use_printer)
                for field in (field for field in fields if _group(field.key) == title):
                    self._controls[field.key] = controls.Control(field, shown[field.key], self._change)

    def show(self, choices: Choices) -> None:
        shown = choices.shown
        fields = [field for field in keys.fields(preset(choices.preset).game).values() if field not in WITHOUT_CONTROLS]
        if self._controls.keys() != {field.key for field in fields}:
            self._draw(fields, shown)
        for key, control in self._controls.items():
            control.show(shown[key])
        self._printers.show(shown, has_project=bool(choices.project))

    def _change(self, key: str, value: Any, pause: float) -> None:
        self._last = key
        self._changed(key, value, pause)

    def clear_problems(self) -> None:
        for control in self._controls.values():
            control.message.set_text("")

    def show_problems(self, problems: list[Problem]) -> list[str]:
        """Gives those that have no control, or are not at the one in use."""
        elsewhere = []
        for problem in problems:
            text, places = controls.on_screen(problem.message), [key for key in problem.keys if key in self._controls]
            if places:
                key = self._last if self._last in places else places[0]
                self._controls[key].message.set_text(f"{self._controls[key].message.text} {text}".strip())
                self._groups[_group(key)].open()
            if self._last not in places:
                elsewhere.append(text)
        return elsewhere
