"""Choosing a team or an emblem: from tiles, by typing an initial or an emoji, or with a picture of one's own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui
from PIL import Image

from ttt_gen.pictures import flat
from ttt_gen.serve.readings import Opened, Readings, Reframe, address, picture
from ttt_gen.serve.stand_ins import GALLERY
from ttt_models.geometry import drawing
from ttt_models.settings.schema import Setting

GLYPHS = {"x": "X", "o": "O", "heart": "\u2665", "star": "\u2605"}
TILE = 96  # pixels
AS_PRINTED = "As it will print"


@dataclass(frozen=True)
class Pictures:
    """What the page does for a gallery. Each takes the key of its setting."""

    pick: Callable[[ui.element, str], None]  # makes a button ask for a file
    reframe: Callable[[str, Reframe], Awaitable[None]]
    opened: Callable[[str], Opened | None]


class Gallery:
    """It is drawn once, and then only told what is chosen, so that no control is taken from under the hand."""

    def __init__(self, field: Setting[Any], changed: Callable[[str, bool], None], pictures: Pictures) -> None:
        """`changed` is given the value, and whether it is being typed."""
        self._field, self._changed, self._outline, self._holds = field, changed, "", ""
        with ui.element().classes("tiles").props("role=group") as group:
            self._tiles = {name: self._tile(name) for name in field.choices}
            self._own = ui.element("button").classes("tile").on("click", lambda: changed(self._outline, False))
        group.props["aria-label"] = field.label
        with ui.row(wrap=False, align_items="center").classes("w-full gap-2"):
            self._box = ui.input(placeholder="An initial or emoji", on_change=self._typed).classes("grow")
            pictures.pick(picker := ui.button("Use a picture").props("no-caps outline no-wrap"), field.key)
        self._box.props("dense outlined hide-bottom-space").props["aria-label"] = f"{field.label}: an initial or emoji"
        picker.props["aria-label"] = f"{field.label}: use a picture"
        self._pictures = pictures
        self._readings = Readings(
            field.label, lambda chosen: changed(chosen, False), partial(pictures.reframe, field.key)
        )
        self._beside = ui.element().classes("beside")

    def _tile(self, name: str) -> ui.element:
        with ui.element("button").classes("tile").on("click", lambda: self._changed(name, False)) as tile:
            if (GALLERY / f"{name}.jpg").is_file():
                picture(f"/gallery/{name}.jpg")
            else:
                ui.label(GLYPHS.get(name, name[0].upper())).classes("glyph").props("aria-hidden=true")
            ui.label(name.capitalize())
        return tile

    def _typed(self) -> None:
        if self._box.value.strip() != self._holds:
            self._holds = self._box.value.strip()
            self._changed(self._holds or self._field.default, True)

    def show(self, value: str, outline: str) -> None:
        """`outline` is the last picture that this setting had."""
        if outline != self._outline:
            self._outline = outline
            with self._own.clear():
                picture(address(flat.sketch(outline, TILE)) if outline else "")
                ui.label("Yours")
        self._own.set_visibility(bool(outline))
        self._readings.show(self._pictures.opened(self._field.key), value)
        for name, tile in {**self._tiles, outline: self._own}.items():
            tile.props["aria-pressed"] = str(name == value).lower()
        if value != self._holds:
            self._holds = "" if value in self._tiles or drawing.is_outline(value) else value
            self._box.value = self._holds

    def as_printed(self, printed: Image.Image | None) -> None:
        with self._beside.clear():
            if printed:
                picture(address(printed), AS_PRINTED)
                ui.label(AS_PRINTED)
