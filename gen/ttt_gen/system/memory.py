"""Keeping a long-running process small. glibc holds on to freed memory, in a pool for each thread."""

import ctypes
import gc
import platform

_ARENA_MAX = -8  # mallopt's name for the number of pools


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None


def share_one_pool() -> None:
    if library := _glibc():
        library.mallopt(_ARENA_MAX, 1)


def give_back() -> None:
    gc.collect()
    if library := _glibc():
        library.malloc_trim(0)


def keep_what_is_loaded() -> None:
    """The libraries are no garbage, and searching them again takes a tenth of a second each time."""
    gc.freeze()
