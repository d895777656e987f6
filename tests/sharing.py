"""Slow work that the test workers do once between them."""

import pickle
from concurrent.futures import Future
from functools import partial

from filelock import FileLock

from ttt_gen.cad.kernel import KernelProcess
from ttt_gen.system import about
from ttt_gen.system.files import write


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
                place.write_bytes(pickle.dumps(make()))
            return pickle.loads(place.read_bytes())

    def sharing(self, function, key):
        """The same function, which no worker calls twice with arguments that have the same key."""
        return lambda *given, **named: self.once(key(*given, **named), partial(function, *given, **named))


def picture_key(view, load, *others, **named):
    return view, [load(piece.part).digest for piece in view.pieces], others, named


class SharedKernel(KernelProcess):
    """It repeats no job that any worker has finished."""

    def __init__(self, shelf):
        super().__init__()
        self._shelf = shelf

    def submit(self, task, *arguments):
        place = self._shelf.place(task.__name__, arguments)
        if place.exists():
            job = Future()
            job.set_result(pickle.loads(place.read_bytes()))
            return job
        job = super().submit(task, *arguments)
        if arguments:
            job.add_done_callback(lambda done: done.exception() or write(place, pickle.dumps(done.result())))
        return job
