"""The handle on the CAD process.

CadQuery takes seconds to import, so it loads on one core while this process loads the checker on the other, and
early parts are measured while later ones are modelled. A kernel crash also becomes an error, not our own.
"""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import SimpleQueue

from ttt_gen.system import interrupts
from ttt_models.errors import UserError

CRASHED = "CadQuery stopped unexpectedly. Check that 1 GB of memory is free, and try again."


class _Process:
    """Jobs are sent at once and answered in order, so the worker never waits for this side."""

    def __init__(self) -> None:
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "ttt_gen.cad.worker"],  # -P: never import from the user's folder
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"},
        )
        self._waiting: SimpleQueue[Future[bytes] | None] = SimpleQueue()
        threading.Thread(target=self._collect, daemon=True).start()

    def send(self, job: object) -> Future[bytes]:
        assert self.child.stdin
        future: Future[bytes] = Future()
        self._waiting.put(future)
        with suppress(OSError):  # if it has died, the answer says so
            self.child.stdin.write(pickle.dumps(job))
            self.child.stdin.flush()
        return future

    def _collect(self) -> None:
        assert self.child.stdout
        while future := self._waiting.get():
            try:
                answer = pickle.load(self.child.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                answer = CRASHED
            if isinstance(answer, bytes):
                future.set_result(answer)
            else:
                future.set_exception(UserError(answer))

    def end(self) -> None:
        self.child.kill()
        self._waiting.put(None)
        with suppress(OSError), self.child:  # closes its pipes, and waits
            pass


class Kernel:
    """The process starts with the first job, and again after a stop or a crash."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._last: Future[bytes] | None = None
        self._lock = threading.RLock()

    def submit(self, job: str, *arguments: object) -> Future[bytes]:
        """Queue one of the jobs that `worker` offers."""
        with self._lock:
            if self._process is None or self._process.child.poll() is not None:
                self.stop()
                with interrupts.held():  # or it could be started, and never stopped
                    self._process = _Process()
            self._last = self._process.send((job, arguments))
            return self._last

    def rest(self) -> None:
        """Stop, once every job that has been sent is answered."""
        with self._lock:
            if self._last:
                wait([self._last])
            self.stop()

    def stop(self) -> None:
        """End the process, which gives back its memory."""
        with self._lock:
            if self._process:
                self._process.end()
            self._process = None
