"""An SVG file, drawn by resvg.

resvg opens any file that a link names, so links are refused first. And a small file can ask for endless work, so it is
drawn by another process, which is given only so much time and memory.
"""

import io
import json
import math
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from ttt_models.errors import BadValue, shown
from ttt_models.geometry import fonts

LARGEST = 16 * 1024 * 1024  # bytes
MOST_TAGS = 100_000
PATIENCE = 3.5  # seconds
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


def _vet(element: Element, *, scale: float = 1.0, stroke: float = 1.0) -> None:
    """It also thins any stroke that must not scale, which resvg would scale."""
    if not element.tag.startswith("{"):
        element.tag = f"{{{NAMESPACE}}}{element.tag}"
    links = (value.strip() for name, value in element.items() if name.rpartition("}")[2] == "href")
    if element.tag.endswith(("}image", "}feImage", "}use")) and not all(re.match("#|data:.*,", link) for link in links):
        raise BadValue("it links to another file, which is never opened. Embed that in the drawing, or export a PNG")
    scale, stroke = scale * _enlargement(element), next(iter(_numbers(_style(element, "stroke-width"))), stroke)
    if _style(element, "vector-effect") == "non-scaling-stroke":
        element.set("style", f"{element.get('style', '')};stroke-width:{stroke / scale}".lstrip(";"))
    for child in element:
        _vet(child, scale=scale, stroke=stroke)


def _vetted(data: bytes) -> str:
    if not re.match(rb"[^<]{0,200}<", data):
        raise BadValue(NOT_A_PICTURE)
    if len(data) > LARGEST or data.count(b"<") > MOST_TAGS:
        raise BadValue(f"it is over {LARGEST >> 20} MB or {MOST_TAGS:,} tags, the limit for an SVG. {AS_PNG}")
    try:
        root = ElementTree.fromstring(data.lstrip())  # it follows no entity to a file, and stops one that multiplies
        if root.tag.rpartition("}")[2] != "svg":
            raise BadValue(NOT_A_PICTURE)
        _vet(root)
        return ElementTree.tostring(root, encoding="unicode")
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError, OverflowError) as error:
        raise BadValue(f"{NOT_A_PICTURE} ({shown(error)})") from None


def _painted(text: str, side: int) -> Image.Image:
    families = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
    options = {"svg_string": text, "width": side, "height": side, "dpi": 96, "skip_system_fonts": True}
    options |= {f"{family}_family": fonts.FAMILY for family in families}
    request = json.dumps(options | {"font_files": [str(fonts.letters_file()), str(fonts.emoji_file())]}).encode()
    try:
        done = subprocess.run([sys.executable, "-P", PAINTER], input=request, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise BadValue(f"it takes over {PATIENCE:g} seconds to draw, the limit. {AS_PNG}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BadValue(f"it cannot be drawn ({shown(said if done.returncode == 1 else 'it is too large')}). {AS_PNG}")
    return Image.open(io.BytesIO(done.stdout)).convert("RGBA")


def drawn(data: bytes, side: int) -> Image.Image:
    text = _vetted(data)
    image = _painted(text, side)
    left, top, right, bottom = image.getbbox() or (0, 0, side, side)
    zoom = side / max(right - left, bottom - top)
    return _painted(text, round(side * min(zoom, MOST_ZOOM))) if zoom > 2 else image
