"""Measuring the same thing once."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

Measuring = TypeVar("Measuring", bound=Callable[..., Any])


def _key(*arguments: Hashable) -> Hashable:
    return tuple(getattr(argument, "digest", argument) for argument in arguments)


def remembered(most: int) -> Callable[[Measuring], Measuring]:
    """Like `lru_cache`, but it knows a body by its digest, and so does not keep megabytes of mesh alive."""
    return cast(Callable[[Measuring], Measuring], cached(LRUCache(most), key=_key, lock=threading.Lock()))
