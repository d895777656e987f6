"""An SVG file, drawn by resvg.

resvg opens any file that a link names, so links are refused first. And a small file can ask for endless work, so it is
drawn by another process, which is given only so much time and memory.
"""

import io
import json
import math
import re
import signal
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from ttt_models.errors import BadValue, shown
from ttt_models.geometry import fonts, lettering

LARGEST = 16 * 1024 * 1024  # bytes
MOST_TAGS = 100_000
MOST_SECONDS = 5  # of the processor, so that a busy machine refuses nothing
WINDOWS_PATIENCE = 6 * MOST_SECONDS if sys.platform == "win32" else None  # by the clock, as it has no such limit
MOST_ZOOM = 2.5  # toward a drawing that is small on its page
NAMESPACE = "http://www.w3.org/2000/svg"
PAINTER = Path(__file__).with_name("svg_painter.py")
NOT_A_PICTURE = "it is not an SVG, PNG, JPEG or WebP picture. Save it as one of those"
AS_PNG = "Export it from the drawing program as a PNG"


def _style(element: Element, name: str) -> str:
    found = re.search(rf"(?:^|;)\s*{name}\s*:([^;]*)", element.get("style", ""))
    return (found[1] if found else element.get(name, "")).strip()


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", text[:400])]


def _enlargement(element: Element) -> float:
    """Of what is inside it."""
    page, width = _numbers(element.get("viewBox", "")), element.get("width", "%")
    area = (_numbers(width)[0] / page[2]) ** 2 if len(page) == 4 and page[2] and re.fullmatch(r"\d+(px)?", width) else 1
    for kind, given in re.findall(r"(scale|matrix)\s*\(([^)]*)", element.get("transform", "")):
        a, b, c, d, *_ = *(numbers := _numbers(given) or [1.0]), 0, 0, 0
        area *= a * numbers[-1] if kind == "scale" else a * d - b * c
    return math.sqrt(abs(area)) or 1.0


def _vet_links(element: Element, names: Collection[str]) -> None:
    for attribute in [each for each in element.attrib if each.rpartition("}")[2] == "href"]:
        link = element.get(attribute, "").strip()
        if not re.match("#|data:.*,", link):
            raise BadValue(
                "it links to another file, which is never opened. Embed that in the drawing, or export a PNG"
            )
        element.set(attribute, re.sub("^data:img/", "data:image/", link))  # as Photoshop writes it
        if link.startswith("#") and (element.tag.endswith("}image") or link[1:] not in names):
            del element.attrib[attribute]  # resvg would take it for the name of a file


def _plain_colours(text: str) -> str:
    """resvg paints black what it cannot read, such as Figma's wide colours and draw.io's pairs for light and dark."""

    def as_rgb(found: re.Match[str]) -> str:
        red, green, blue, opacity, *_ = *_numbers(found[1]), 1, 1, 1, 1
        return f"rgba({255 * red:.0f},{255 * green:.0f},{255 * blue:.0f},{opacity})"

    colour = r"(?:[^(),]|\((?:[^()]|\([^()]{0,99}\)){0,99}\)){1,99}"
    text = re.sub(rf"light-dark\(({colour}),{colour}\)", r"\1", text)
    return re.sub(r"color\((?:display-p3|srgb)([^()]{1,99})\)", as_rgb, text)


def _vet(element: Element, names: Collection[str], *, scale: float = 1.0, stroke: float = 1.0) -> None:
    """It also thins any stroke that must not scale, which resvg would scale."""
    if not element.tag.startswith("{"):
        element.tag = f"{{{NAMESPACE}}}{element.tag}"
    if element.tag.endswith(("}image", "}feImage", "}use")):
        _vet_links(element, names)
    scale, stroke = scale * _enlargement(element), next(iter(_numbers(_style(element, "stroke-width"))), stroke)
    if _style(element, "vector-effect") == "non-scaling-stroke":
        element.set("style", f"{element.get('style', '')};stroke-width:{stroke / scale}".lstrip(";"))
    for child in element:
        _vet(child, names, scale=scale, stroke=stroke)


def _vetted(data: bytes) -> str:
    if not re.match(rb"[^<]{0,200}<", data):
        raise BadValue(NOT_A_PICTURE)
    if len(data) > LARGEST or data.count(b"<") > MOST_TAGS:
        raise BadValue(f"it is over {LARGEST >> 20} MB or {MOST_TAGS:,} tags, the limit for an SVG. {AS_PNG}")
    try:
        root = ElementTree.fromstring(data.lstrip())  # it follows no entity to a file, and stops one that multiplies
        if root.tag.rpartition("}")[2] != "svg":
            raise BadValue(NOT_A_PICTURE)
        _vet(root, {element.get("id", "") for element in root.iter()})
        return _plain_colours(ElementTree.tostring(root, encoding="unicode"))
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError, OverflowError) as error:
        raise BadValue(f"{NOT_A_PICTURE} ({shown(error)})") from None


def _painted(text: str, side: int) -> Image.Image:
    families = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
    options = {"svg_string": text, "width": side, "height": side, "dpi": 96, "skip_system_fonts": True}
    options |= {f"{family}_family": fonts.FAMILY for family in families}
    request = json.dumps(options | {"font_files": [str(fonts.letters_file()), str(fonts.emoji_file())]}).encode()
    command = [sys.executable, "-P", str(PAINTER), str(MOST_SECONDS)]
    too_slow = BadValue(f"it takes over {MOST_SECONDS} seconds of processor time to draw, the limit. {AS_PNG}")
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=WINDOWS_PATIENCE)
    except subprocess.TimeoutExpired:
        raise too_slow from None
    if -done.returncode == getattr(signal, "SIGXCPU", None):
        raise too_slow
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BadValue(f"it cannot be drawn ({shown(said if done.returncode == 1 else 'it is too large')}). {AS_PNG}")
    return Image.open(io.BytesIO(done.stdout)).convert("RGBA")


def _without_unknown_letters(text: str) -> str:
    """Empty if it has none."""
    words = "".join("".join(each.itertext()) for each in ElementTree.fromstring(text).iter(f"{{{NAMESPACE}}}text"))
    unknown = {letter for each in lettering.missing("".join(set(words))) for letter in each if not each.isspace()}
    return text.translate(dict.fromkeys(map(ord, unknown))) if unknown else ""


def drawn(data: bytes, side: int) -> Image.Image:
    text = _vetted(data)
    image = _painted(text, side)
    if (known := _without_unknown_letters(text)) and _painted(known, side) != image:
        raise BadValue("it has text in letters that our fonts lack. Turn the text into outlines, or export a PNG")
    left, top, right, bottom = image.getbbox() or (0, 0, side, side)
    zoom = side / max(right - left, bottom - top)
    return _painted(text, round(side * min(zoom, MOST_ZOOM))) if zoom > 2 else image
