"""Pictures of flat shapes."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from ttt_models.description.guide import Relief
from ttt_models.geometry.polygons import Region, area
from ttt_models.settings.colors import sunk

FINER = 2  # times the size, so that edges are smooth
MARGIN = 1.12


def mask(regions: Iterable[Region], *, half: float, side: int) -> Image.Image:
    """Of the square of this half width about the origin."""
    image, scale = Image.new("L", (FINER * side, FINER * side)), FINER * side / 2
    for region in sorted(regions, key=lambda region: -abs(area(region[0]))):
        for index, ring in enumerate(region):
            corners = [(scale * (1 + x / half), scale * (1 - y / half)) for x, y in ring]
            ImageDraw.Draw(image).polygon(corners, 0 if index else 255)
    return image.reduce(FINER)


def relief(shape: Relief, side: int = 900) -> Image.Image:
    """In its own colour on the cover's, and darker or lighter where it is sunk."""
    image = Image.new("RGB", (side, side), shape.around)
    for regions, color in ((shape.sunk, sunk(shape.color)), (shape.raised, shape.color)):
        image.paste(color, mask=mask(regions, half=MARGIN * shape.half, side=side))
    return image
