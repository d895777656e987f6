"""What every file that we write needs: our mark, and for some libraries a place on disk."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ttt_models.errors import UserError

MARK = "made by ttt-models"  # near the start or end of each, so that a build can tell its own from anyone else's
STL_HEADER, STL_TRIANGLE = 84, 50  # bytes
MOST_TRIANGLES = 200_000  # in a mesh that we read
TOO_MANY = f"has over {MOST_TRIANGLES:,} triangles, the limit. Export it coarser, or simplify it in your slicer"
ROOM = 1 << 16  # bytes that must still fit, or the library's file may have been cut short


@contextmanager
def scratch_file(name: str) -> Iterator[Path]:
    """The CAD kernel and lib3mf stop writing on a full disk and do not say so. So this sees whether there was room."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            try:
                yield Path(folder, name)
            finally:
                Path(folder, "room").write_bytes(bytes(ROOM))
    except OSError as error:
        raise UserError(
            f"The temporary folder {tempfile.tempdir or ''} cannot be written to: {error.strerror}. "
            "Free some space there, or name another folder in the environment variable TMPDIR."
        ) from None


def binary_stl_length(data: bytes) -> int:
    """By its header. Some programs write a few bytes more."""
    return STL_HEADER + STL_TRIANGLE * int.from_bytes(data[STL_HEADER - 4 : STL_HEADER], "little")
