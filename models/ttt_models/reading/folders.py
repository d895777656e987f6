"""Where the files that a setting names are found."""

import os
from collections.abc import Callable
from pathlib import Path

from ttt_models.errors import BadValue

Opener = Callable[[str, int], bytes]  # a file by name. It reads one byte past the limit at most, or raises BadValue

OUTSIDE = "it lies outside this set's own folder, which a shared config may not leave. Copy it into that folder"
MISSING = "there is no such file. A config's paths start from its own folder"


def in_folder(folder: Path, *, confined: bool = False) -> Opener:
    def read(name: str, limit: int) -> bytes:
        path = folder / os.path.expanduser(name)  # noqa: PTH111 - Path's own fails for an unknown ~user
        try:
            if confined and not path.resolve().is_relative_to(folder.resolve()):
                raise BadValue(OUTSIDE)
            if not path.is_file():
                raise BadValue(MISSING)
            with path.open("rb") as file:
                return file.read(limit + 1)
        except (OSError, ValueError, RuntimeError) as error:
            raise BadValue(f"it cannot be read ({getattr(error, 'strerror', 'a bad name')}). Check it") from None

    return read


def nowhere(name: str, limit: int) -> bytes:
    raise BadValue("no file can be named here. Open it, or a zip that holds it")
