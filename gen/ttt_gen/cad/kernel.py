"""Where CadQuery runs.

It takes seconds to import, so a command gives it a process of its own. It then loads on one core while the checker
loads on the other, and early parts are measured while later ones are modelled. A crash there becomes a plain error.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from ttt_gen.cad import lean_import
from ttt_gen.system import interrupts, memory
from ttt_models.errors import UserError

Answer = TypeVar("Answer")


def answer(job: Future[Answer]) -> Answer:
    try:
        return job.result()
    except BrokenExecutor:
        raise UserError("CadQuery stopped unexpectedly. Check that 1 GB of memory is free, and try again.") from None


class Kernel:
    """CadQuery in this process. That suits a script, which has loaded it already and may have no `__main__` guard."""

    def submit(self, task: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
        job: Future[Answer] = Future()
        job.set_result(task(*arguments))
        return job

    def start(self) -> None:
        """Begin to load CadQuery, ahead of the first job."""

    def stop(self, *, finish: bool = False) -> None:
        """Give back its memory, at once or when its jobs `finish`. The next job starts it again."""


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for stream in (1, 2):  # the kernel chatters
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    memory.share_one_pool()
    with suppress(ImportError):  # the first task reports it
        lean_import.load()
        from cadquery.occ_impl.shapes import setThreads

        setThreads(2)  # meshing gains from a second thread; more would only fight the checker


class KernelProcess(Kernel):
    """It starts when asked or with the first job, and again after a stop or a crash."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[BaseProcess] = set()
        self._last: Future[Any] | None = None
        self._lock = threading.RLock()

    def start(self) -> None:
        with self._lock:
            if not self._pool:
                self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        os.environ["PYTHONSAFEPATH"] = "1"  # or the process would import from the user's folder
        others = set(multiprocessing.active_children())
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_process)
        with interrupts.held():  # or it could be started, and never stopped
            self._pool.submit(int)
            self._children = set(multiprocessing.active_children()) - others
        return self._pool

    def submit(self, task: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
        with self._lock:
            try:
                self._last = (self._pool or self._new_pool()).submit(task, *arguments)
            except BrokenExecutor:
                self.stop()
                self._last = self._new_pool().submit(task, *arguments)
            return self._last

    def stop(self, *, finish: bool = False) -> None:
        with self._lock:
            if finish and self._last:
                wait([self._last])
            for child in self._children:
                child.kill()  # unloading CadQuery takes a third of a second, for nothing
            if self._pool:
                # If it was half way through an answer, the pool would wait for the rest as long as our own end is open.
                self._pool._result_queue._writer.close()  # type: ignore[attr-defined]
                self._pool.shutdown()
            self._pool, self._children = None, set()
