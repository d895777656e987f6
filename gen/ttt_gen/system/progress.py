"""Telling the user what is going on, on standard error."""

import sys

from ttt_gen.system import interrupts


class Progress:
    """One line that rewrites itself on a terminal, and is silent anywhere else."""

    def __init__(self, *, quiet: bool = False) -> None:
        self.warnings: list[str] = []
        self._quiet, self._width, self._said = quiet, 0, set[str]()

    def __call__(self, stage: str) -> None:
        interrupts.check()
        self._show(f"{stage} ...")

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def warn(self, message: str) -> None:
        """That some of the work could not be done."""
        self.warnings.append(message)
        self.caution(message)

    def caution(self, message: str) -> None:
        """About work that was done in full. It is said once, however often that work is done."""
        if not self._quiet and message not in self._said:
            self._said.add(message)
            self._show("")
            print(f"warning: {message}", file=sys.stderr)

    def _show(self, line: str) -> None:
        if not self._quiet and sys.stderr.isatty():
            print(f"\r{' ' * self._width}\r{line}", end="", file=sys.stderr, flush=True)
            self._width = len(line)
