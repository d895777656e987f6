"""The program's entry. It takes charge of signals before it imports anything slow."""

import os
import sys
from contextlib import suppress

from ttt_gen.system import interrupts, terminal


def tune_libraries() -> None:
    """Before numpy is imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and its threads fight ours


def main() -> None:
    try:
        interrupts.install()
        terminal.prepare()
        tune_libraries()
        with interrupts.held():  # numpy would print a traceback for one that came while it loads
            from ttt_gen.cli import run

        status = run()
        interrupts.finish()
    except BaseException:
        if not interrupts.arrived():
            raise
        status = interrupts.STATUS
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)  # all is written and closed; unloading scipy and the meshes would only add time


if __name__ == "__main__":
    main()
