"""Keeping manifold to one thread.

Our meshes are so small that its other threads only spin, which slows both the checks and CadQuery beside them.
It has no setting for this, but counts its cores just once, in its first job. Only Linux lets us hide them.
"""

import os
import sys

from manifold3d import Manifold


def ask() -> None:
    if sys.platform == "linux":
        cores = os.sched_getaffinity(os.getpid())
        os.sched_setaffinity(os.getpid(), {min(cores)})
        try:
            (Manifold.cube() - Manifold.sphere(1, 16)).volume()
        finally:
            os.sched_setaffinity(os.getpid(), cores)
