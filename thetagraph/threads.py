"""Threads for work in polars and numpy, which leave the interpreter free meanwhile."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

_ONE_A_CORE = min(os.cpu_count() or 1, 8)


@contextmanager
def threads(count: int = _ONE_A_CORE) -> Iterator[Executor]:
    """A pool that starts no further job after an error or Ctrl-C."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
