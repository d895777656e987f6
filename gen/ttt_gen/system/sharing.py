"""Sharing a list of jobs between this process and helpers on the other cores."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, Generic

from ttt_gen.system import workers
from ttt_gen.system.workers import Answer, Workers, answer

AHEAD = 2  # jobs that each helper is given, so that it need not wait while this process is busy


@dataclass(frozen=True, eq=False)
class Job(Generic[Answer]):
    stage: str  # what the user is told meanwhile
    task: Callable[..., Answer]
    arguments: Callable[[], tuple[Any, ...]]  # it may wait for a part to be modelled
    here: bool = False  # it leaves something in this process that later work needs
    done: Future[Answer] = field(default_factory=Future)


class _Queue:
    def __init__(self, jobs: Sequence[Job[Any]]) -> None:
        self._waiting, self._lock = list(jobs), threading.Lock()

    def take(self, *, here: bool) -> Job[Any] | None:
        with self._lock:
            if job := next((job for job in self._waiting if here or not job.here), None):
                self._waiting.remove(job)
            return job

    def clear(self) -> None:
        with self._lock:
            self._waiting.clear()


def _feed(pool: Executor, queue: _Queue, loaded: Future[int]) -> None:
    if loaded.exception():  # then this process does it all
        return
    while job := queue.take(here=False):
        try:
            job.done.set_result(pool.submit(job.task, *job.arguments()).result())
        except Exception as error:
            job.done.set_exception(error)


class Helpers(Workers):
    """They start with the first list. One that is still loading is not waited for, so a short list loses nothing."""

    def __init__(self, count: int | None = None) -> None:
        """By default, one for each core but this process's own."""
        super().__init__(workers.cores() - 1 if count is None else count, partial(import_module, "ttt_gen.checks.run"))

    def __enter__(self) -> "Helpers":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def run(self, jobs: Sequence[Job[Answer]], progress: Callable[[str], None]) -> list[Answer]:
        """Their answers, in order. Where each was worked out makes no difference to it."""
        queue = _Queue(jobs)
        try:
            if self.count and len(jobs) > 1:
                loaded = self.submit(int)
                for _ in range(AHEAD * self.count):
                    threading.Thread(target=_feed, args=(self._pool, queue, loaded), daemon=True).start()
            while job := queue.take(here=True):
                progress(job.stage)
                job.done.set_result(job.task(*job.arguments()))
            return [answer(job.done) for job in jobs]
        finally:
            queue.clear()


ALONE = Helpers(0)
