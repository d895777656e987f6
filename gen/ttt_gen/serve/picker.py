"""Opening a file from the page: by a button, or by dropping it anywhere."""

import asyncio
import re
import tempfile
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from nicegui import events, ui

from ttt_gen.printers import zips
from ttt_gen.serve.actions import reporting
from ttt_gen.system import files

DROPPING = """
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  emitEvent("dropped", event.target.closest?.(".emblem")?.dataset.key ?? "");
  getElement(%d).$refs.qRef.addFiles([event.dataTransfer.files[0]]);
});
"""


class FilePicker:
    def __init__(
        self, expected: Callable[[], asyncio.Future[bool]], opened: Callable[[Path, str], Awaitable[None]]
    ) -> None:
        """`expected` is called as a file sets out, and its future is told whether that could be used.

        `opened` is given the file, under its own name, and the setting that it was picked for.
        """
        self._opened, self._key, self._coming = opened, "", deque[asyncio.Future[bool]]()
        self._upload = upload = ui.upload(auto_upload=True, max_file_size=zips.LARGEST).classes("hidden")
        upload.on_upload(lambda event: reporting(partial(self._arrived, event))()).on_upload(upload.reset)
        upload.on("added", lambda: self._coming.append(expected()), [])
        upload.on("failed", lambda: self._next().set_result(False), [])
        upload.on_rejected(lambda: ui.notify(str(files.too_large("That", zips.LARGEST, "a file")), type="negative"))
        ui.add_body_html(f"<script>{DROPPING % upload.id}</script>")
        ui.on("dropped", lambda event: self._aim("".join(event.args)))

    def _next(self) -> asyncio.Future[bool]:
        return self._coming.popleft() if self._coming else asyncio.get_running_loop().create_future()

    def _aim(self, key: str) -> None:
        self._key = key

    def opens(self, button: ui.element, key: str) -> None:
        pick = f"() => {{ emit(); getElement({self._upload.id}).$refs.qRef.pickFiles(); }}"
        button.on("click", partial(self._aim, key), js_handler=pick)

    async def _arrived(self, event: events.UploadEventArguments) -> None:
        key, self._key, used = self._key, "", False
        try:
            with tempfile.TemporaryDirectory() as folder:
                # No search for a profile's parent can leave the folder.
                path = Path(folder, "upload", re.sub(r"^\.|[^\w .()-]", "_", event.file.name[-60:]) or "file")
                await event.file.save(path)
                await self._opened(path, key)
            used = True
        finally:
            self._next().set_result(used)
