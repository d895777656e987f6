"""Ctrl-C, termination and a closed terminal.

Libraries swallow KeyboardInterrupt, as trimesh does round its optional imports. So an interrupt is also remembered,
and raised again at the next stage of the work.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

STATUS = 130
# Windows has no SIGHUP, and only it has Ctrl-Break.
SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]

_arrived = _held = _too_late = False


def _handle(*_: object) -> None:
    global _arrived
    if not _too_late and not _arrived:  # a second one would only cut the tidying short
        _arrived = True
        if not _held:
            raise KeyboardInterrupt


def _unraisable(error: Any) -> None:
    if not _arrived:
        sys.__unraisablehook__(error)


def install() -> None:
    sys.unraisablehook = _unraisable
    for number in SIGNALS:
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # nohup is obeyed
            signal.signal(number, _handle)


def arrived() -> bool:
    return _arrived


def check() -> None:
    if _arrived:
        raise KeyboardInterrupt


@contextmanager
def held() -> Iterator[None]:
    """An interrupt waits for the end of this block. A process that is started in it never hears Ctrl-C."""
    global _held
    _held = True
    mask = getattr(signal, "pthread_sigmask", None)  # Windows has none
    before = mask(signal.SIG_BLOCK, {signal.SIGINT}) if mask else None
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)
        _held = False
    check()


def finish() -> None:
    """Files are about to change places. From here the command runs to its end, which is moments away."""
    global _too_late
    _too_late = True
    check()
