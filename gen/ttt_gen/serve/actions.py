"""Controls that keep their place while the page works: buttons that may be slow or fail, and lists that change."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

from nicegui import ui

from ttt_models.errors import UserError, on_page, shown

File = tuple[str, bytes]

DOUBLE_CLICK = 0.6  # seconds


def reporting(action: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
    async def reported() -> None:
        with ui.context.client:  # the control that asked may be redrawn meanwhile
            try:
                await action()
            except Exception as error:
                said = on_page(error) if isinstance(error, UserError) else f"That went wrong: {shown(repr(error), 200)}"
                ui.notify(said, type="negative", multi_line=True, timeout=12_000, position="top")

    return reported


def button(title: str, make: Callable[[], Awaitable[File | None]]) -> ui.button:
    """It acts once for a click or a double click, and downloads any file. It is never disabled: a click waits."""
    busy = asyncio.Lock()

    async def download() -> None:
        if busy.locked():
            return
        async with busy:
            control.props("loading")
            try:
                file, _ = await asyncio.gather(make(), asyncio.sleep(DOUBLE_CLICK))
                if file:
                    ui.download.content(file[1], file[0])
            finally:
                control.props(remove="loading")

    control = ui.button(title, on_click=reporting(download)).props("no-caps outline no-wrap")
    return control


def focus(element: ui.element) -> None:
    """Once any group or dialog has stopped sliding."""
    go = f"const it = getHtmlElement({element.id}); it.focus(); it.scrollIntoView({{ block: 'center' }})"
    ui.run_javascript(f"setTimeout(() => {{ {go} }}, 400)")


Row = TypeVar("Row", bound=ui.element)


class Rows(Generic[Row]):
    """A row that is still wanted is left alone. Drawing it again would lose its focus, or a click on its way to it."""

    def __init__(self, holder: ui.element) -> None:
        self._holder = holder
        self.drawn: dict[str, Row] = {}

    def show(self, wanted: Mapping[str, Callable[[], Row]]) -> None:
        """`wanted` has the name of each row, in order, and a way to draw it."""
        for name in self.drawn.keys() - wanted.keys():
            self.drawn.pop(name).delete()
        for position, (name, draw) in enumerate(wanted.items()):
            if name not in self.drawn:
                with self._holder:
                    self.drawn[name] = draw()
            if self._holder.default_slot.children[position] is not self.drawn[name]:
                self.drawn[name].move(target_index=position)
