"""The settings, in groups, with each problem shown beside its control."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from ttt_gen.printers import catalogue
from ttt_gen.serve import controls
from ttt_gen.serve.choices import Choices, preset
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
        self._messages: dict[str, ui.label] = {}
        self._groups = {
            title: ui.expansion(title, value=title in ("The set", "Fit")).props("dense").classes("group")
            for title in ORDER
        }
        self._last = ""  # the key that was changed

    def draw(self, choices: Choices) -> None:
        fields = [field for field in keys.fields(preset(choices.preset).game).values() if field not in WITHOUT_CONTROLS]
        self._messages = {}
        for title, group in self._groups.items():
            with group.clear():
                if title == "Printer":
                    titles = {printer.slug: printer.title for printer in catalogue.printers()}
                    self._printers = (
                        ui.select(titles, label="Printer", with_input=True).props(controls.FIELD).classes("w-full")
                    )
                    self._bed = ui.label().classes("text-sm empty:hidden").props("data-bed")
                    self.show_printer(choices)
                    self._printers.on_value_change(lambda event: event.value and self._use_printer(event.value))
                own = [field for field in fields if _group(field.key) == title]
                self._messages |= controls.draw(own, choices.shown, self._change)

    def show_printer(self, choices: Choices) -> None:
        """The list names a printer only while the bed is that printer's, and nothing is kept clear unseen."""
        name, areas = choices.shown[schema.PRINTER_NAME.key], choices.shown[schema.EXCLUDE.key]
        self._printers.value = next((printer.slug for printer in catalogue.printers() if printer.title == name), None)
        unlisted = f"For the {name}. " if name and not self._printers.value else ""
        self._bed.set_text(unlisted + ("Plates keep clear of this printer's excluded areas." if areas else ""))

    def _change(self, key: str, value: Any, pause: float) -> None:
        self._last = key
        self._changed(key, value, pause)

    def clear_problems(self) -> None:
        for message in self._messages.values():
            message.set_text("")

    def show_problems(self, problems: list[Problem]) -> list[str]:
        """Gives those that have no control, or are not at the one in use."""
        elsewhere = []
        for problem in problems:
            text, places = controls.on_screen(problem.message), [key for key in problem.keys if key in self._messages]
            if places:
                key = self._last if self._last in places else places[0]
                self._messages[key].set_text(f"{self._messages[key].text} {text}".strip())
                self._groups[_group(key)].open()
            if self._last not in places:
                elsewhere.append(text)
        return elsewhere
