"""What is too long for the page's address is kept in the user's cache folder, and the address names it."""

import base64
import json
import re
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ttt_gen.system import about
from ttt_gen.system.files import MIB
from ttt_models.settings.own import Shape, ShapeFile

MOST_KEPT = 200 * MIB  # the longest unused go first


def _folder() -> Path:
    return user_cache_path("ttt-models") / "customiser"


def _encoded(shape: Shape) -> dict[str, Any]:
    return vars(shape) | {"data": base64.b64encode(shape.data).decode()}


def _decoded(found: dict[str, Any]) -> Any:
    found = {"data" if key == "step" and "part" in found else key: value for key, value in found.items()}  # as in 0.5.0
    if found.keys() != Shape.__dataclass_fields__.keys():
        return found
    return Shape(data=ShapeFile(base64.b64decode(found.pop("data"))), **found)


def store(data: bytes) -> str:
    """Gives its name, which follows from the data."""
    file = _folder() / about.digest(data)[:24]
    with suppress(OSError):  # the page still works, and a reload says what is missing
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if file.exists():
            file.touch()
            return file.name
        older = sorted(file.parent.iterdir(), key=lambda each: -each.stat().st_mtime)
        for old, size in zip(older, accumulate(each.stat().st_size for each in older), strict=True):
            if size > MOST_KEPT:
                old.unlink()
        file.write_bytes(data)
    return file.name


def path(name: str) -> Path | None:
    """None if it is gone."""
    return file if re.fullmatch("[0-9a-f]{24}", name) and (file := _folder() / name).is_file() else None


def keep(value: Any) -> str:
    return store(json.dumps(value, default=_encoded).encode())


def fetch(name: str) -> Any:
    """None if it is gone."""
    with suppress(OSError, ValueError):
        if file := path(name):
            return json.loads(file.read_bytes(), object_hook=_decoded)
    return None
