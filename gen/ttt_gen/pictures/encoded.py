"""A picture as a file."""

import base64
import io

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ttt_models.files import MARK


def png(image: Image.Image) -> bytes:
    buffer, info = io.BytesIO(), PngInfo()
    info.add_text("Software", MARK)
    image.save(buffer, "PNG", pnginfo=info, compress_level=4)
    return buffer.getvalue()


def data_address(data: bytes, kind: str = "png") -> str:
    """For a page that holds its own pictures."""
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=90, subsampling=0)
    return buffer.getvalue()
