"""Where CadQuery runs.

It is slow to import, so it has processes of its own. It then loads on one core while the checker loads on another,
and early parts are measured while later ones are modelled. A crash there becomes a plain error.
"""

import math

from ttt_gen.cad import lean_import
from ttt_gen.system.workers import Workers, cores

THREADS = 2  # meshing gains from a second; more would only fight the other processes


def _load() -> None:
    lean_import.load()
    from cadquery.occ_impl.shapes import setThreads

    setThreads(THREADS)


class Kernel(Workers):
    def __init__(self) -> None:
        """A set takes about as long to model as to measure, so it has a process for every second core."""
        super().__init__(math.ceil(cores() / 2), _load)
