"""Pictures of flat shapes."""

from collections.abc import Iterable, Mapping

from PIL import Image, ImageColor, ImageDraw

from ttt_models.description.guide import Relief
from ttt_models.geometry.polygons import Region, area

FINER = 2  # times the size, so that edges are smooth
MARGIN = 1.12
SHADE = 0.45  # of the light, at the sunk level


def mask(regions: Iterable[Region], *, half: float, side: int) -> Image.Image:
    """Of the square of this half width about the origin."""
    image, scale = Image.new("L", (FINER * side, FINER * side)), FINER * side / 2
    for region in sorted(regions, key=lambda region: -abs(area(region[0]))):
        for index, ring in enumerate(region):
            corners = [(scale * (1 + x / half), scale * (1 - y / half)) for x, y in ring]
            ImageDraw.Draw(image).polygon(corners, 0 if index else 255)
    return image.reduce(FINER)


def relief(shape: Relief, colors: Mapping[str, str], side: int = 900) -> Image.Image:
    """In its own colour on the cover's, and darker or lighter where it is sunk."""
    image, top = Image.new("RGB", (side, side), colors["case"]), ImageColor.getrgb(colors["player1"])
    dark = ImageColor.getcolor(colors["player1"], "L") < 90  # type: ignore[operator]
    low = tuple(round(SHADE * channel + (1 - SHADE) * 255 * dark) for channel in top)
    for regions, color in ((shape.sunk, low), (shape.raised, top)):
        image.paste(color, mask=mask(regions, half=MARGIN * shape.half, side=side))
    return image
