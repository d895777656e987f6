"""Things that the user asks for, which may take a while or fail."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import ui

from ttt_gen.serve.controls import on_screen
from ttt_gen.serve.downloads import File
from ttt_models.errors import UserError, shown

DOUBLE_CLICK = 0.6  # seconds


def reporting(action: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
    async def reported() -> None:
        with ui.context.client:  # the control that asked may be redrawn meanwhile
            try:
                await action()
            except Exception as error:
                said = (
                    on_screen(str(error))
                    if isinstance(error, UserError)
                    else f"That went wrong: {shown(repr(error), 200)}"
                )
                ui.notify(said, type="negative", multi_line=True, timeout=12_000, close_button="Close")

    return reported


def button(title: str, make: Callable[[], Awaitable[File]]) -> ui.button:
    """It downloads one file for each click or double click. It is never disabled: a click waits for the checks."""
    busy = asyncio.Lock()

    async def download() -> None:
        if busy.locked():
            return
        async with busy:
            control.props("loading")
            try:
                (name, data), _ = await asyncio.gather(make(), asyncio.sleep(DOUBLE_CLICK))
                ui.download.content(data, name)
            finally:
                control.props(remove="loading")

    control = ui.button(title, on_click=reporting(download)).props("no-caps outline")
    return control
