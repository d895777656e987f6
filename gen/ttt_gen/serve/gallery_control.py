"""Choosing a team or an emblem: from tiles, by typing an initial or an emoji, or with a picture of one's own."""

from collections.abc import Callable
from typing import Any

from nicegui import ui
from PIL import Image

from ttt_gen.pictures import flat, render
from ttt_gen.serve.stand_ins import GALLERY
from ttt_models.geometry import drawing
from ttt_models.settings.schema import Setting

GLYPHS = {"x": "X", "o": "O", "heart": "\u2665", "star": "\u2605"}
TILE = 96  # pixels


def _picture(source: str | Image.Image, described: str = "") -> None:
    address = source if isinstance(source, str) else render.data_address(render.png(source))
    ui.element("img").props.update({"src": address, "alt": described})


class Gallery:
    """It is drawn once, and then only told what is chosen, so that no control is taken from under the hand."""

    def __init__(
        self, field: Setting[Any], changed: Callable[[str, bool], None], pick_file: Callable[[ui.element], None]
    ) -> None:
        """`changed` is given the value, and whether it is being typed."""
        self._field, self._changed, self._outline, self._holds = field, changed, "", ""
        with ui.element().classes("tiles").props("role=group") as group:
            self._tiles = {name: self._tile(name) for name in field.choices}
            self._own = ui.element("button").classes("tile").on("click", lambda: changed(self._outline, False))
        group.props["aria-label"] = field.label
        with ui.row(wrap=False, align_items="center").classes("w-full gap-2"):
            self._box = ui.input(placeholder="An initial or emoji", on_change=self._typed).classes("grow")
            pick_file(picker := ui.button("Use a picture").props("no-caps outline no-wrap"))
        self._box.props("dense outlined hide-bottom-space").props["aria-label"] = f"{field.label}: an initial or emoji"
        picker.props["aria-label"] = f"{field.label}: use a picture"
        self._beside = ui.element().classes("beside")

    def _tile(self, name: str) -> ui.element:
        with ui.element("button").classes("tile").on("click", lambda: self._changed(name, False)) as tile:
            if (GALLERY / f"{name}.jpg").is_file():
                _picture(f"/gallery/{name}.jpg")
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
                _picture(flat.sketch(outline, TILE) if outline else "")
                ui.label("Yours")
        self._own.set_visibility(bool(outline))
        for name, tile in {**self._tiles, outline: self._own}.items():
            tile.props["aria-pressed"] = str(name == value).lower()
        if value != self._holds:
            self._holds = "" if value in self._tiles or drawing.is_outline(value) else value
            self._box.value = self._holds

    def compare(self, original: Image.Image | None, printed: Image.Image | None) -> None:
        """A picture beside what will be printed of it."""
        with self._beside.clear():
            for source, caption in ((original, "Your picture"), (printed, "As it will print")):
                if source and printed:
                    with ui.element():
                        _picture(source, caption)
                        ui.label(caption)
