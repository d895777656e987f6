"""Zip files whose bytes depend on their contents alone."""

import io
import zipfile
from collections.abc import Mapping

from ttt_models.files import MARK


def pack(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = MARK.encode()
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # an ordinary file, wherever it was made
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, 4)
    return buffer.getvalue()
