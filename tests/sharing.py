"""Slow work that the test workers do once between them."""

import pickle
import sys
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock

from ttt_gen.__main__ import main
from ttt_gen.cad.kernel import Kernel
from ttt_gen.checks import run as checks
from ttt_gen.measure import surface
from ttt_gen.pictures import render
from ttt_gen.plates import filaments, threemf
from ttt_gen.system import about
from ttt_gen.system.sharing import ALONE


class Shelf:
    """Results in a folder that lasts for one run."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)

    def place(self, *key):
        return self.folder / about.digest(repr(key).encode())[:32]

    def once(self, key, make):
        place = self.place(key)
        with FileLock(place.with_suffix(".lock")):
            if not place.exists():
                unfinished = place.with_suffix(".part")  # its writer may be stopped
                unfinished.write_bytes(pickle.dumps(make()))
                unfinished.replace(place)
            return pickle.loads(place.read_bytes())

    def sharing(self, function, key):
        """The same function, which no worker calls twice with arguments that have the same key."""
        return lambda *given, **named: self.once(key(*given, **named), partial(function, *given, **named))


def picture_key(view, load, *others, **named):
    return view, [load(piece.part).digest for piece in view.pieces], others, named


def plate_key(plate, design, load, title):
    meshes = [load(each.part).digest for piece in plate.pieces for each in filaments.and_inlays(piece, design)]
    return plate, title, design.name, design.credit, design.printer, design.paints, dict(design.settings.values), meshes


class SharedKernel(Kernel):
    """It repeats no job that any worker has finished."""

    def __init__(self, shelf):
        super().__init__()
        self._shelf = shelf

    def submit(self, task, *arguments):
        key = (task.__name__, arguments)
        if self._shelf.place(key).exists():
            job = Future()
            job.set_result(self._shelf.once(key, None))
            return job
        job = super().submit(task, *arguments)
        if arguments:
            job.add_done_callback(lambda done: done.exception() or self._shelf.once(key, done.result))
        return job


def share(shelf, patch):
    """What one process has modelled, measured or drawn then serves the others too."""
    patch.setattr("ttt_gen.cad.modeller.Kernel", partial(SharedKernel, shelf))
    patch.setattr("ttt_gen.cad.modeller.Helpers", lambda: ALONE)  # they would not see the shelf, nor a test's patches
    patch.setattr(checks, "_answer", shelf.sharing(checks._answer, checks._question))
    patch.setattr(surface, "_depths", shelf.sharing(surface._depths, lambda body, reach: (body.digest, reach)))
    patch.setattr(render, "render", shelf.sharing(render.render, picture_key))
    patch.setattr(threemf, "write", shelf.sharing(threemf.write, plate_key))


def command():
    """`ttt-models`, with a shelf's folder before its own arguments."""
    share(Shelf(Path(sys.argv.pop(1))), pytest.MonkeyPatch())
    main()
