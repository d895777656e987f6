"""Slow work that the test workers do once between them."""

import pickle
from concurrent.futures import Future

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


class SharedKernel(KernelProcess):
    """It repeats no job that any worker has finished. A maker's own shape has no lasting name, and is not kept."""

    def __init__(self, shelf):
        super().__init__()
        self._shelf = shelf

    def submit(self, task, *arguments):
        place, lasting = self._shelf.place(task.__name__, arguments), arguments and " at 0x" not in repr(arguments)
        if place.exists():
            job = Future()
            job.set_result(place.read_bytes())
            return job
        job = super().submit(task, *arguments)
        if lasting:
            job.add_done_callback(lambda done: done.exception() or write(place, done.result()))
        return job
