"""The 3D view, its choice of views, and the models that it fetches."""

import secrets
from collections.abc import Callable

import nicegui.elements.scene  # noqa: F401 - it brings three.js
from nicegui import ui

from ttt_gen.pictures.glb import Model

KEPT = 3  # models for each tab: the browser may still be fetching one just before the latest

models: dict[str, bytes] = {}  # by a name that only one tab knows


class _Canvas(ui.element, component="viewer.js"):
    pass


class Viewer:
    def __init__(self, look: Callable[[str], None]) -> None:
        self._names: list[str] = []
        self._canvas = _Canvas()
        self._canvas.client.on_delete(lambda: self._forget(0))
        with ui.row(wrap=False).classes("view-bar"):
            self._views = ui.select({}, label="View", on_change=lambda event: self._chosen(event.value, look))
            self._views.props("dense outlined options-dense bg-color=white")
            reset = ui.button("Reset view", on_click=lambda: self._canvas.run_method("reset"))
            reset.props("no-caps unelevated color=white text-color=black")
        self._badge = ui.label("A sketch, while it is being checked").classes("stand-in")
        self._badge.set_visibility(False)
        self._caption, self._showing = ui.label().classes("caption"), ""

    def _chosen(self, view: str | None, look: Callable[[str], None]) -> None:
        if view and view != self._showing:
            self._showing = view
            look(view)

    def show(self, model: Model) -> None:
        self._names.append(secrets.token_hex(16))
        models[self._names[-1]] = model.data
        self._forget(KEPT)
        self._showing = model.view
        if (self._views.options, self._views.value) != (model.titles, model.view):  # else an open list would close
            self._views.set_options(model.titles, value=model.view)
        self._badge.set_visibility(model.stand_in)
        self._caption.set_text(model.caption)
        camera = {"view": model.view, "azimuth": model.azimuth, "elevation": model.elevation}
        self._canvas.props["shown"] = camera | {
            "url": f"/model/{self._names[-1]}.glb",
            "backdrop": model.backdrop,
            "standIn": model.stand_in,
        }

    def _forget(self, keep: int) -> None:
        while len(self._names) > keep:
            del models[self._names.pop(0)]
