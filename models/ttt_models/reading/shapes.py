"""The list under `own`."""

import gzip
import io
import re
import zipfile
import zlib
from typing import Any

from ttt_models.errors import BadValue, shown
from ttt_models.files import MOST_TRIANGLES, STL_HEADER, STL_TRIANGLE, TOO_MANY
from ttt_models.reading.folders import Opener
from ttt_models.reading.node import Node
from ttt_models.settings.own import MOST, Shape, ShapeFile
from ttt_models.settings.schema import PLAYERS, Setting

LARGEST = 20 * 1024 * 1024  # bytes
MOST_UNPACKED = 3 * LARGEST
MOST_FACES = 5000
MOST_PLACED = 24  # objects in a 3MF, which may each place others
GZIP = b"\x1f\x8b"
WINDOWS_NAMES = r"con|prn|aux|nul|(com|lpt)\d"
MOST_COPIES = 50
KEYS = ("part", "file", "player", "color", "copies", "added")
EXAMPLE = "Write each like - {part: cone3, file: gem.step}"
SIMPLER = "Leave out fine texture. If it was converted from a mesh, give the mesh itself"
COARSER = "Export it with less detail, or as a binary STL"
DAMAGED = "it is packed, and damaged. Export it again"


def _vet_step(data: bytes) -> None:
    if data.count(b"ADVANCED_FACE") + data.count(b"FACE_SURFACE") > MOST_FACES:
        raise BadValue(f"it has over {MOST_FACES:,} faces, the limit. {SIMPLER}")
    if b"END-ISO-10303-21" not in data[-2000:]:
        raise BadValue("it stops short. Export it again")
    if re.search(rb"DOCUMENT_FILE|EXTERNAL_SOURCE", data) and not re.search(rb"CLOSED_SHELL|OPEN_SHELL", data):
        raise BadValue("it is an assembly that only links to other files. Export it as one file, with its parts inside")


def _model_in(data: bytes) -> bytes:
    """All of a 3MF's XML that describes shapes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(each.file_size for each in packed.infolist()) > MOST_UNPACKED:
                raise BadValue(f"it unpacks to over {MOST_UNPACKED >> 20} MB, the limit. {COARSER}")
            model = b"".join(packed.read(name) for name in packed.namelist() if name.lower().endswith(".model"))
    except (zipfile.BadZipFile, OSError, EOFError, RuntimeError, zlib.error):
        raise BadValue(DAMAGED) from None
    if not model:
        raise BadValue("it is a zip. Unpack it, and name the shape that is inside")
    if len(re.findall(rb"[<:](?:component|item)\s", model)) > MOST_PLACED:
        raise BadValue(f"it has over {MOST_PLACED} objects, the limit. Export just the one that you mean")
    return model


def _triangles(file: ShapeFile) -> int:
    """At least so many, counted without reading them."""
    if file.kind == "3mf":
        return len(re.findall(rb"[<:]triangle\s", _model_in(file)))
    if file.kind == "obj":
        return file.count(b"\nf ") + file.count(b"\rf ")
    return (len(file) - STL_HEADER) // STL_TRIANGLE if file.count(b"\0") else file.lower().count(b"endfacet")


def vetted(data: bytes) -> ShapeFile:
    if data.startswith(GZIP):  # as a .stpZ is
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST + 1)
        except (OSError, EOFError, zlib.error):
            raise BadValue(DAMAGED) from None
    if len(data) > LARGEST:
        raise BadValue(f"it is over {LARGEST >> 20} MB, the limit. {COARSER}")
    if not (file := ShapeFile(data)).kind:
        raise BadValue("it is not a STEP, STL, 3MF or OBJ file, or it stops short. Export it as one of those")
    if not file.is_mesh:
        _vet_step(file)
    elif _triangles(file) > MOST_TRIANGLES:
        raise BadValue(f"it {TOO_MANY}")
    return file


def _whole(text: str, *, what: str, most: int) -> int:
    if text and not (re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= most):
        raise BadValue(f"{what} '{shown(text)}' is not a whole number from 1 to {most}. Correct it, or leave it out")
    return int(text or 0)


def _shape(node: Node, opener: Opener) -> Shape:
    given = {(key.text or "").lower().replace("colour", "color"): each for key, each in node.pairs or ()}
    if stray := [key for key in given if key not in KEYS]:
        raise BadValue(f"'{shown(stray[0])}' is not one of {', '.join(KEYS)}. {EXAMPLE}")
    if len(given) < len(node.pairs or ()) or any(each.text is None for each in given.values()):
        raise BadValue(f"a shape takes each key once, with one value. {EXAMPLE}")
    part, file, player, color, copies, added = (
        (given[key].text or "").strip() if key in given and not given[key].empty else "" for key in KEYS
    )
    if not part or not (file or node.shape):
        raise BadValue(f"each shape needs a part and a file. {EXAMPLE}")
    name = re.sub("[ _]", "-", re.sub(r"\.(stl|ste?p|3mf|obj)$", "", part.lower()))
    if not re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", name):
        raise BadValue(f"'{shown(part)}' cannot name a part's file. Use up to 40 plain letters, digits and hyphens")
    if re.fullmatch(WINDOWS_NAMES, name):
        raise BadValue(f"Windows keeps the name '{name}' for itself, and could not save its file. Try my-{name}")
    try:
        data = vetted(node.shape.data if node.shape else opener(file, LARGEST))
    except BadValue as error:
        raise BadValue(f"{shown(file, 200)}: {error}") from None
    return Shape(
        part=name,
        data=data,
        player=_whole(re.sub(r"(?i)^player[ _]?", "", player), what="player", most=len(PLAYERS)),
        color=re.sub("[ _]", "", color.lower()),
        copies=_whole(copies, what="copies", most=MOST_COPIES),
        added=added.lower() in ("true", "yes"),
        file=file,
    )


def shapes(node: Node, _: Setting[Any]) -> tuple[Shape, ...]:
    items = [] if node.empty else [node] if node.items is None else node.items
    if len(items) > MOST:
        raise BadValue(f"it has {len(items)} shapes. The limit is {MOST}")
    found = tuple(_shape(item, node.opener) for item in items)
    places = [shape.kept_as for shape in found]
    if twice := [shape.part for shape in found if places.count(shape.kept_as) > 1]:
        raise BadValue(f"it has two shapes for {twice[0]}. Keep one, or give each a player")
    return found
