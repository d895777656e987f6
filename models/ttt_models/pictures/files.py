"""A picture file as pixels, told by its content."""

import gzip
import io
import warnings
import zlib

from PIL import Image, UnidentifiedImageError

from ttt_models.errors import BadValue, shown
from ttt_models.pictures import svg

LARGEST = 64 * 1024 * 1024  # bytes
MOST_PIXELS = 55e6  # once decoded. A JPEG is decoded small, so it may have as many as Pillow opens
KEPT = 1400  # pixels along the longer side
FORMATS = ("PNG", "JPEG", "WEBP")
VECTOR = "SVG"  # the format of a picture that was drawn from one
ORIENTATION = 274  # the EXIF tag
TURNS = dict(zip((2, 3, 4, 5, 6, 7, 8), map(Image.Transpose, (0, 3, 1, 5, 4, 6, 2)), strict=True))  # by its value
GZIP, JPEG, PDF = b"\x1f\x8b", b"\xff\xd8", b"%PDF-"
AS_JPEG = (
    "it is an HEIC or AVIF photograph. Send it to yourself by email, or export it from Photos as a JPEG. "
    "An iPhone takes JPEGs under Settings > Camera > Formats > Most Compatible"
)
FROM_PDF = (
    "it is a PDF. Set the scanner to save a JPEG, or open the PDF and export its page as one, or take a screenshot"
)


def _upright(image: Image.Image, zoom: float) -> Image.Image:
    image.draft("RGB", (round(zoom * KEPT / 2), round(zoom * KEPT / 2)))
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    turn = TURNS.get(image.getexif().get(ORIENTATION, 1))  # Pillow's own way also rewrites the other tags, and can fail
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        image = image.point(lambda value: value / 257)
    if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((2 * KEPT, 2 * KEPT), Image.Resampling.BOX)
    return (image if turn is None else image.transpose(turn)).convert("RGBA")


def pixels(data: bytes, *, zoom: float = 1.0) -> Image.Image:
    """Turned as the camera was held. With a `zoom`, it has so many times the usual detail, to be cropped."""
    if len(data) > LARGEST:
        raise BadValue(f"it is over {LARGEST >> 20} MB, the limit. Save a smaller copy")
    if data[4:8] == b"ftyp":
        raise BadValue(AS_JPEG)
    if PDF in data[:64]:
        raise BadValue(FROM_PDF)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _upright(Image.open(io.BytesIO(data), formats=FORMATS), zoom)
    except UnidentifiedImageError:
        pass
    except Image.DecompressionBombError:
        most = 2 * (Image.MAX_IMAGE_PIXELS or 0) if data.startswith(JPEG) else MOST_PIXELS
        raise BadValue(f"it has over {most // 1e6:g} megapixels, the limit. Save a smaller copy") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadValue(f"it is damaged ({shown(error)}). Save or send it again") from None
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(svg.LARGEST + 1) if data.startswith(GZIP) else data
    except (OSError, EOFError, zlib.error):
        raise BadValue(svg.NOT_A_PICTURE) from None
    image = svg.drawn(text, round(zoom * KEPT))
    image.format = VECTOR
    return image
