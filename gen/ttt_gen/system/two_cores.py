"""Sharing a list of work with a copy of this process. Threads would not help, as manifold holds Python's lock."""

import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from ttt_gen.system import interrupts

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def each(work: Callable[[Item], Answer], items: Sequence[Item]) -> Iterator[Answer]:
    """As `map`. The copy starts from the far end, and is never waited for: what it has not done is done here."""
    if sys.platform != "linux" or threading.active_count() > 1:  # a fork is not safe
        yield from map(work, items)
        return
    inbox, outbox = multiprocessing.Pipe(duplex=False)
    answers: dict[int, Answer] = {}

    def from_the_end() -> None:
        inbox.close()
        with suppress(Exception):  # the original will meet the same error, and report it
            for index in reversed(range(len(items))):
                outbox.send({index: work(items[index])})

    copy = multiprocessing.get_context("fork").Process(target=from_the_end, daemon=True)
    try:
        with interrupts.held(), outbox:
            copy.start()
        for index, item in enumerate(items):
            with suppress(EOFError, OSError):
                while inbox.poll():
                    answers |= inbox.recv()
            yield answers[index] if index in answers else work(item)
    finally:
        inbox.close()
        if copy.pid:
            copy.kill()
            copy.join()
