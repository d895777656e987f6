"""The settings in PrusaSlicer's binary G-code, by the specification of prusa3d/libbgcode.

The file is a row of blocks, and the settings come before the first block of moves, which is never read.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from ttt_gen.printers import prusa
from ttt_gen.printers.profile import A_BED_SIZE, LARGEST_PROFILE, Profile
from ttt_models.errors import UserError

MAGIC, SUFFIX = b"GCDE", ".bgcode"
MOVES, SLICER_SETTINGS, THUMBNAIL = 1, 2, 5  # kinds of block
STORED, DEFLATED = 0, 1
MOST_BLOCKS = 100


def _numbers(file: BinaryIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def _settings(file: BinaryIO) -> Iterator[bytes]:
    file.seek(len(MAGIC))
    _version, checksummed = _numbers(file, "<IH")
    for _ in range(MOST_BLOCKS):
        kind, compression, size = _numbers(file, "<HHI")
        if kind == MOVES:
            return
        if compression != STORED:
            (size,) = _numbers(file, "<I")
        start = file.seek(6 if kind == THUMBNAIL else 2, 1)  # past the block's parameters
        if kind == SLICER_SETTINGS and compression in (STORED, DEFLATED):
            data = file.read(min(size, LARGEST_PROFILE))
            yield zlib.decompressobj().decompress(data, LARGEST_PROFILE) if compression else data
        file.seek(start + size + (4 if checksummed else 0))


def read(file: BinaryIO, source: str) -> Profile:
    with suppress(struct.error, zlib.error):
        for block in _settings(file):
            if b"\nbed_shape" in b"\n" + block:
                return prusa.read(block.decode(errors="replace"), source, None)
            if b'"bed_shape"' in block:
                return prusa.from_json(block, source)
    raise UserError(
        f"{source} is binary G-code whose settings are damaged, missing or packed in an unusual way. "
        f"Give a project saved from your slicer, or {A_BED_SIZE}."
    )
