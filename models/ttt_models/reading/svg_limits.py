"""What an SVG file may hold. This is settled before a library draws it, so nothing in it is followed or run."""

import re
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ttt_models.errors import BadValue, shown

LARGEST = 1024 * 1024  # bytes
MOST_ELEMENTS = 5000  # counting each use of a clone
MOST_NUMBERS = 60_000  # in its paths, likewise: 10,000 curves
DEEPEST = 60
LONGEST_ENTITY = 200  # Illustrator names its namespaces with short ones

SIMPLIFY = "Simplify it in the drawing program (in Inkscape: Path > Union, then Path > Simplify)"
UNDRAWABLE = {
    "text": "live text. Turn it into outlines (in Inkscape: Path > Object to Path; in Illustrator: Create Outlines)",
    "flowRoot": "live text. Turn it into outlines (in Inkscape: Path > Object to Path)",
    "image": "a bitmap. Trace it and delete the original (Inkscape: Path > Trace Bitmap; Illustrator: Image Trace)",
}
CLIPPED = "a clip or mask. Release it, and cut the shapes to size (in Inkscape: Path > Intersection)"
NEVER_DRAWN = {
    "script",
    "metadata",
    "foreignObject",
    "title",
    "desc",
    "namedview",
    "pattern",
    "marker",
    "filter",
    "pgf",
}
ONLY_WHEN_USED = {"defs", "symbol", "clipPath", "mask"}


def _entity(name: str, _: bool, value: str | None, *__: Any) -> None:
    if value is None or "&" in value or len(value) > LONGEST_ENTITY:
        raise BadValue(
            f"its entity '{shown(name)}' is a link or a macro, which is never followed. Save it as plain SVG"
        )


def _parsed(data: bytes) -> Element:
    """With every name stripped of its namespace."""
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator="}")

    def local(name: str) -> str:
        return name.rpartition("}")[2]

    def start(tag: str, attributes: dict[str, str]) -> None:
        own = {local(name): value for name, value in attributes.items() if "}" not in name or local(name) == "href"}
        builder.start(local(tag), own)

    parser.EntityDeclHandler, parser.StartElementHandler = _entity, start
    parser.EndElementHandler, parser.CharacterDataHandler = lambda tag: builder.end(local(tag)), builder.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise BadValue(f"it is not an SVG file ({shown(error)}). Save it again as plain, uncompressed SVG") from None
    return builder.close()


def _style(element: Element, name: str) -> str:
    found = re.search(rf"(?:^|;)\s*{name}\s*:([^;]*)", element.get("style", ""))
    return (found[1] if found else element.get(name, "")).strip()


def _crops(clip: Element | None, root: Element) -> bool:
    """Some programs clip every drawing to its own page, which changes nothing."""
    page = [float(number) for number in re.findall(r"-?\d+\.?\d*", root.get("viewBox", ""))][2:]
    if clip is None or len(clip) != 1 or clip[0].tag != "rect" or len(page) != 2:
        return clip is not None
    sides = (re.match(r"\d*\.?\d*", clip[0].get(side, "")) for side in ("width", "height"))
    return any(float(f"0{side[0] if side else ''}") < 0.99 * whole for side, whole in zip(sides, page, strict=True))


def vetted(data: bytes) -> Element:
    if len(data) > LARGEST:
        raise BadValue(f"it is over 1 MiB, the limit. Delete any bitmap in it. {SIMPLIFY}")
    root = _parsed(data)
    if root.tag != "svg":
        raise BadValue("it is not an SVG file. Save it again as plain SVG")
    for element in list(root.iter()):
        element[:] = [child for child in element if child.tag not in NEVER_DRAWN and _style(child, "display") != "none"]
    by_id = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def weight(element: Element, depth: int) -> tuple[int, int]:
        """The elements and numbers that drawing it takes."""
        link = element.get("href", "") if element.tag == "use" else ""
        clip = by_id.get(_style(element, "clip-path").removeprefix("url(").strip(")\"'"))
        if depth > DEEPEST:
            raise BadValue(f"its groups or clones go round in a loop, or over {DEEPEST} deep. Ungroup and unlink them")
        if element.tag in UNDRAWABLE and (element.tag == "image" or "".join(element.itertext()).strip()):
            raise BadValue(f"it has {UNDRAWABLE[element.tag]}")
        if _crops(clip, root) or _style(element, "mask") not in ("", "none"):
            raise BadValue(f"it has {CLIPPED}")
        if link and link not in by_id:
            raise BadValue("it links to another file, which is never opened. Paste that shape into the drawing itself")
        inner = [*(child for child in element if child.tag not in ONLY_WHEN_USED), *([by_id[link]] if link else [])]
        weights = [weight(child, depth + 1) for child in inner]
        numbers = len(re.findall(r"\d*\.\d+|\d+", element.get("d", "") + element.get("points", "")))
        return 1 + sum(each[0] for each in weights), numbers + sum(each[1] for each in weights)

    weights = [weight(element, 0) for element in (root, *(each for each in root.iter() if each.tag in ONLY_WHEN_USED))]
    if sum(each[0] for each in weights) > MOST_ELEMENTS or sum(each[1] for each in weights) > MOST_NUMBERS:
        raise BadValue(f"it has over {MOST_ELEMENTS:,} shapes or {MOST_NUMBERS // 6:,} curves, the limit. {SIMPLIFY}")
    return root
