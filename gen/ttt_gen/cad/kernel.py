"""The handle on the CAD process.

CadQuery takes seconds to import, so it loads on one core while this process loads the checker on the other, and
early parts are measured while later ones are modelled. A kernel crash also becomes an error, not our own.
"""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue

from ttt_gen.errors import UserError

_Job = tuple[str, tuple[object, ...], Future[bytes]]


class Kernel:
    """Runs jobs in order. The process starts with the first job, and again after a stop or a crash."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False
        threading.Thread(target=self._serve, daemon=True).start()

    def __enter__(self) -> "Kernel":
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._jobs.put(None)
        self.stop()

    def submit(self, job: str, *arguments: object) -> Future[bytes]:
        """Queue one of the jobs that `worker` offers."""
        future: Future[bytes] = Future()
        self._running()
        self._jobs.put((job, arguments, future))
        return future

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise OSError("the kernel is closed")
            if self._process is None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "ttt_gen.cad.worker"],  # -P: never import from the user's folder
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                )
            return self._process

    def stop(self) -> None:
        """End the process, which gives back its memory."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # closes its pipes, and waits
                pass

    def _serve(self) -> None:
        while queued := self._jobs.get():
            job, arguments, future = queued
            try:
                process = self._running()
                assert process.stdin and process.stdout
                process.stdin.write(pickle.dumps((job, arguments)))
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.stop()
                answer = "CadQuery stopped unexpectedly. Check that 1 GB of memory is free, and try again."
            if isinstance(answer, bytes):
                future.set_result(answer)
            else:
                future.set_exception(UserError(answer))
