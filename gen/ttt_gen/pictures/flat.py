"""Pictures of flat shapes."""

from collections.abc import Iterable, Mapping

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ttt_models.description.guide import Relief
from ttt_models.geometry.polygons import Region, area

FINER = 2  # times the size, so that edges are smooth
MARGIN = 1.12
SHADOW = 0.45  # mm


def mask(regions: Iterable[Region], *, half: float, side: int) -> Image.Image:
    """Of the square of this half width about the origin."""
    image, scale = Image.new("L", (FINER * side, FINER * side)), FINER * side / 2
    for region in sorted(regions, key=lambda region: -abs(area(region[0]))):
        for index, ring in enumerate(region):
            corners = [(scale * (1 + x / half), scale * (1 - y / half)) for x, y in ring]
            ImageDraw.Draw(image).polygon(corners, 0 if index else 255)
    return image.reduce(FINER)


def sketch(outline: str, side: int) -> Image.Image:
    """Of an outline as a config keeps it, dark on white."""
    from ttt_models.geometry.flat import drawn, regions

    image = Image.new("RGB", (side, side), "white")
    image.paste("#2b2e35", mask=mask(regions(drawn(outline, side)), half=1.1 * side, side=side))
    return image


def relief(shape: Relief, colors: Mapping[str, str], side: int = 900) -> Image.Image:
    """In the colours that it prints in, lit from the top left. Only the shadows tell its two levels apart."""
    sunk, raised = (mask(each, half=MARGIN * shape.half, side=side) for each in (shape.sunk, shape.raised))
    image, floor = Image.new("RGB", (side, side), colors[shape.around]), ImageChops.subtract(sunk, raised)
    image.paste(colors.get(shape.ground, colors[shape.color]), mask=floor)
    image.paste(colors[shape.color], mask=raised)
    top, length = ImageChops.invert(floor), max(1, round(SHADOW * side / (2 * MARGIN * shape.half)))
    shadow = ImageChops.offset(top, length).filter(ImageFilter.GaussianBlur(length))
    image.paste("black", mask=ImageChops.multiply(floor, shadow.point(lambda level: 30 + level // 2)))
    glint = ImageChops.multiply(raised, ImageChops.offset(floor, -(-length // 2)))
    image.paste("white", mask=glint.point(lambda level: level // 3))
    return image
