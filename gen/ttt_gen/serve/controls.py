"""A control for each setting, with its range and help taken from the schema. Every box is text, sent as typed."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from nicegui import ui

from ttt_gen.config import dump
from ttt_gen.serve.gallery_control import Gallery, Pictures
from ttt_models import languages
from ttt_models.errors import BadValue, on_page
from ttt_models.reading import values
from ttt_models.reading.node import plain
from ttt_models.settings.schema import LANGUAGE, MATERIAL, Setting

FIELD = "dense outlined hide-bottom-space"


class Gesture(Enum):
    CHOOSING = auto()
    TYPING = auto()
    DRAGGING = auto()
    LETTING_GO = auto()


Changed = Callable[[Any, Gesture], None]


def warning() -> ui.label:
    return ui.label().classes("advice w-full text-sm whitespace-pre-line empty:hidden").props("tabindex=-1")


def _named(control: ui.element, label: str) -> None:
    control.props(FIELD).props["aria-label"] = label


def _slider(field: Setting[Any], value: Any) -> ui.element:
    """The browser's own, and never told what it has just said, so a held key loses no steps."""
    slider = ui.element("input").classes("grow min-w-0")
    slider.props.update({"type": "range", "min": field.low, "max": field.high, "step": field.step})
    slider.props["aria-label"] = f"{field.label} slider"
    with suppress(BadValue):
        slider.props[".defaultValue"] = values.number(plain(value), field)
    return slider


def _number(field: Setting[Any], value: Any, changed: Changed) -> None:
    slid = set[str]()  # the browser echoes each of these back from the box, perhaps after the next

    def typed() -> None:
        if box.value not in slid:
            with suppress(BadValue):
                ui.run_javascript(f"getHtmlElement({slider.id}).value = {values.number(box.value, field)}")
            changed(box.value, Gesture.TYPING)

    def dragged(text: object) -> None:
        slid.add(str(text))
        box.value = str(text)
        changed(box.value, Gesture.DRAGGING)

    with ui.row(wrap=False, align_items="center").classes("w-full"):
        slider = _slider(field, value)
        box = ui.input(value=plain(value), on_change=typed).classes("w-24")
    _named(box.on("focus", lambda: slid.clear()), field.label)
    slider.on("input", lambda event: dragged(event.args), js_handler="(event) => emit(event.target.value)")
    slider.on("change", lambda: changed(None, Gesture.LETTING_GO), [])


def _numbers(field: Setting[Any], given: Any, changed: Changed) -> None:
    """One box for each entry that the list may have; those left empty are left out."""

    def typed() -> None:
        changed([box.value for box in boxes if box.value.strip()], Gesture.TYPING)

    entries = given if isinstance(given, tuple | list) else [given]
    texts = [*(plain(entry) for entry in entries if entry is not None), *[""] * field.count[1]]
    with ui.row(wrap=False).classes("w-full gap-1"):
        boxes = [ui.input(value=text, on_change=typed) for text in texts[: field.count[1]]]
    for number, box in enumerate(boxes, 1):
        _named(box, f"{field.label} {number}")


def _switch(field: Setting[Any], value: Any, changed: Changed) -> None:
    switch = ui.switch(field.label, value=value is True).props("dense")
    switch.on_value_change(lambda event: changed(event.value, Gesture.CHOOSING))


def _in_full(field: Setting[Any], choice: str) -> str:
    if field is LANGUAGE:
        return languages.names()[choice][0]
    return choice.upper() if field is MATERIAL else choice.capitalize()


def _choice(field: Setting[Any], value: Any, changed: Changed) -> None:
    select = ui.select(
        {choice: _in_full(field, choice) for choice in field.choices},
        value=str(value) if str(value) in field.choices else None,
    ).classes("w-full")
    _named(select.on_value_change(lambda event: changed(event.value, Gesture.CHOOSING)), field.label)


def _text(field: Setting[Any], value: Any, changed: Changed) -> None:
    box = ui.textarea(value=plain(value)).props("autogrow") if field.count[1] > 1 else ui.input(value=plain(value))
    _named(box.classes("w-full").on_value_change(lambda event: changed(event.value, Gesture.TYPING)), field.label)


def _color(field: Setting[Any], value: Any, changed: Changed) -> None:
    box = ui.color_input(value=plain(value), preview=True, on_change=lambda event: changed(event.value, Gesture.TYPING))
    _named(box.classes("w-full"), field.label)


def _shapes(field: Setting[Any], value: Any, changed: Changed) -> None:
    ui.label(", ".join(shape.part for shape in value) or "None. Open the zip of a remix to see it here.")


_KINDS = {
    "number": _number,
    "numbers": _numbers,
    "integers": _numbers,
    "switch": _switch,
    "color": _color,
    "shapes": _shapes,
}


class Control:
    """One setting's inputs, its help, and the places where its problems and warnings go."""

    def __init__(
        self,
        field: Setting[Any],
        changed: Callable[[str, Any, Gesture], None],
        pictures: Pictures,
    ) -> None:
        self.field, self._changed, self._holds = field, changed, object()
        self.gallery: Gallery | None = None
        with ui.column().classes(f"w-full gap-1 {field.kind}").props(f'data-key="{field.key}"') as self.whole:
            if field.kind != "switch":
                ui.label(f"{field.label} ({field.unit})" if field.unit else field.label).classes("font-medium")
            self._inputs = ui.element().classes("w-full")
            if field.kind == "emblem":
                self.gallery = Gallery(
                    field,
                    lambda value, typing: changed(field.key, value, Gesture.TYPING if typing else Gesture.CHOOSING),
                    pictures,
                )
            self.message = ui.label().classes("problem").props("role=alert")
            self.refusal = ui.label().classes("problem").props("aria-live=assertive data-refusal")
            self.warning = warning()
            if field.kind not in ("color", "emblem", "shapes"):
                allowed = f" ({dump.allowed(field)})" if field.high and not field.choices else ""
                ui.label(on_page(field.help) + allowed).classes("text-xs text-gray-600")

    def _typed(self, value: Any, gesture: Gesture) -> None:
        self._holds = value
        self._changed(self.field.key, value, gesture)

    def show(self, value: Any, outline: str) -> None:
        """It is drawn afresh, which no handler hears, and only if it holds something else."""
        if self.gallery:
            self.gallery.show(str(value), outline)
        elif value != self._holds:
            self._holds = value
            with self._inputs.clear():
                (_choice if self.field.choices else _KINDS.get(self.field.kind, _text))(self.field, value, self._typed)
