"""Processes that take jobs from one queue. Threads would not do: CadQuery and manifold hold Python's lock.

The pool is loky's. It counts the cores that a container allows, can kill a busy process, and does not run a maker's
script again in each one, so the script needs no `__main__` guard.
"""

import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, TypeVar

import loky
import psutil

from ttt_gen.system import interrupts
from ttt_models.errors import UserError

Answer = TypeVar("Answer")

EACH = 700 * 2**20  # bytes for each core in use: it may have a process that models, and one that measures
MOST_CORES = 8  # a set has no more slow parts than this
PATIENCE = 3.0  # seconds for killed processes to end
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # or a new process would import from the user's folder
    "PYTHONWARNINGS": "ignore",  # or loky's tidier would tell the user of each lock that it frees for a killed pool
}

_starting = threading.Lock()


def cores() -> int:
    """Those that this machine has, as far as its free memory can keep them at work."""
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # there is no such file, or it says "max"
        free = min(free, int(CONTAINER_LIMIT.read_text()))
    return max(1, min(loky.cpu_count(), free // EACH, MOST_CORES))


def answer(job: Future[Answer]) -> Answer:
    try:
        return job.result()
    except BrokenExecutor:
        raise UserError(
            "CadQuery or the checker stopped unexpectedly. Check that 1 GB of memory is free, and try again."
        ) from None


def _end_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(0)


def _prepare_process(parent: int, prepare: Callable[[], object]) -> None:
    for number in interrupts.SIGNALS:  # the parent decides what each means
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    for stream in (1, 2):  # the libraries chatter
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores have work of their own
    with suppress(ImportError):  # the first job reports it
        prepare()


@contextmanager
def _environment() -> Iterator[None]:
    with _starting:
        before = {name: os.environ[name] for name in ENVIRONMENT if name in os.environ}
        os.environ.update(ENVIRONMENT)
        try:
            yield
        finally:
            for name in ENVIRONMENT:
                del os.environ[name]
            os.environ.update(before)


def _done_here(task: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
    job: Future[Answer] = Future()
    job.set_result(task(*arguments))
    return job


class Workers:
    """They start when asked or with the first job, and again after a stop or a crash. Each first runs `prepare`.

    With none, each job is done at once in this process. That is so in a maker's own pool, which may have no children.
    """

    def __init__(self, count: int, prepare: Callable[[], object]) -> None:
        self.count, self._prepare = 0 if multiprocessing.current_process().daemon else count, prepare
        self._pool: loky.ProcessPoolExecutor | None = None
        self._lock = threading.RLock()

    def start(self) -> None:
        """Unless they are running."""
        with self._lock:
            if self._pool or not self.count:
                return
            # loky replaces a process that has grown, which suits us, and would tell the user of a leak.
            warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
            setup = {"initializer": _prepare_process, "initargs": (os.getpid(), self._prepare)}
            with _environment():  # for the small processes that loky starts, to tidy up after us
                self._pool = loky.ProcessPoolExecutor(self.count, env=ENVIRONMENT, **setup)
                if os.name == "posix":
                    resource_tracker.ensure_running()  # loky would start it below, which lets Ctrl-C through again
                with interrupts.held():  # or they could be started, and never stopped
                    self._pool.submit(int)

    def submit(self, task: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
        if not self.count:
            return _done_here(task, *arguments)
        with self._lock:
            with suppress(BrokenExecutor):
                if self._pool:
                    return self._pool.submit(task, *arguments)
            self.stop()  # if it has crashed
            self.start()
            assert self._pool
            return self._pool.submit(task, *arguments)

    def stop(self, *, finish: bool = False) -> None:
        """Give back their memory, at once or when their jobs `finish`."""
        with self._lock:
            if self._pool:
                # If a process has died half way through an answer, the pool waits for the rest for ever.
                stopping = threading.Thread(target=partial(self._pool.shutdown, kill_workers=not finish), daemon=True)
                stopping.start()
                stopping.join(None if finish else PATIENCE)
            self._pool = None
