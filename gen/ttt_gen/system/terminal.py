"""Standard streams that may be closed or cut off, and commands for people to paste."""

import errno
import io
import os
import re
import shlex
import sys
from collections.abc import Iterable

CUT_OFF = 141  # the status of a command that SIGPIPE ends


class _Output(io.TextIOWrapper):
    """Ends quietly when its reader has gone. Left as an OSError, that would become status 1, a failed check."""

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
                raise SystemExit(CUT_OFF) from None
            raise


class _Errors(io.TextIOWrapper):
    """Nobody listening is no reason to stop."""

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError:
            return 0


def prepare() -> None:
    # A closed stream's number would go to the next file opened. Writing to a closed output must still fail.
    for number, mode in enumerate((os.O_RDONLY, os.O_RDONLY, os.O_WRONLY)):
        if (sys.stdin, sys.stdout, sys.stderr)[number] is None:
            os.dup2(os.open(os.devnull, mode), number)
    sys.stdin = sys.stdin or io.StringIO()
    streams = ((_Output, 1, sys.stdout), (_Errors, 2, sys.stderr))
    sys.stdout, sys.stderr = (
        kind(
            old.buffer if old else io.FileIO(number, "w"),
            getattr(old, "encoding", None),
            "backslashreplace",
            line_buffering=True,
        )
        for kind, number, old in streams
    )


def command(words: Iterable[object], *, windows: bool = os.name == "nt") -> str:
    """Quoted for this machine's shell. cmd.exe knows no single quotes, and reads %NAME% even inside double ones."""
    if not windows:
        return shlex.join(map(str, words))
    quoted = (
        word if re.fullmatch(r"[\w.:/\\+-]+", word) else '"' + word.replace("%", '"^%"') + '"'
        for word in map(str, words)
    )
    return " ".join(quoted)
