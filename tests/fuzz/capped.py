"""Tries inputs in a child process that the system kills if it takes too much memory or time."""

import faulthandler
import resource
import signal
from collections import Counter
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache

from tests.children import processes
from thetagraph.errors import QueryError, StoreError, ThetagraphError

MEMORY_BYTES = 2 * 1024**3
SECONDS = 10  # of processor time for each input, so that a busy machine fails nothing
LONGEST_MESSAGE = 1000


def outcomes(attempt, inputs, folder, memory=MEMORY_BYTES):
    """Counts each "result" and "message" of `attempt(input)`, and fails on any other outcome.

    The input at fault is left in the folder as `input.txt`.
    """
    try:
        return _child(memory).submit(_try_each, attempt, inputs, folder / "input.txt").result()
    except BrokenExecutor:
        _child.cache_clear()
        raise


@cache
def _child(memory):
    return ProcessPoolExecutor(1, processes, initializer=_cap, initargs=[memory])


def _cap(memory):
    resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    faulthandler.register(signal.SIGPROF, chain=True)  # says where it was stopped


def _try_each(attempt, inputs, witness):
    counts = Counter()
    for each in inputs:
        witness.write_text(repr(each), encoding="utf-8")
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        counts[_outcome(attempt, each)] += 1
    return counts


def _outcome(attempt, given):
    try:
        attempt(given)
    except (QueryError, StoreError):  # the engine refused what we let through
        raise
    except ThetagraphError as error:
        message = str(error)
    else:
        return "result"
    assert len(message.splitlines()) == 1, message
    assert len(message) <= LONGEST_MESSAGE, message[:LONGEST_MESSAGE]
    return "message"
