"""Many files on their way to a folder, waiting on disk and not in memory."""

import os
import tempfile
import weakref
from collections.abc import Iterator, Mapping


class Spool(Mapping[str, bytes]):
    """They share one nameless file, so even a killed program leaves nothing behind."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._places: dict[str, tuple[int, int]] = {}
        weakref.finalize(self, self._file.close)

    def add(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            self._places[name] = self._file.seek(0, os.SEEK_END), len(data)
            self._file.write(data)

    def __getitem__(self, name: str) -> bytes:
        start, length = self._places[name]
        self._file.seek(start)
        return self._file.read(length)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
