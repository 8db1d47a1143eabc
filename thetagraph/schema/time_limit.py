"""One time limit for all the steps of a computation."""

import time
from collections.abc import Iterable, Iterator
from typing import ClassVar, TypeVar

from thetagraph.errors import LimitError, UsageError

Item = TypeVar("Item")


class TimeLimit:
    advice: ClassVar[str]  # how to make this kind of computation quicker

    def __init__(self, seconds: float) -> None:
        if not seconds > 0:
            raise UsageError(f"the time limit must be a positive number of seconds, not {seconds}")
        self._seconds, self._end = seconds, time.monotonic() + seconds

    def left(self) -> float:
        """The seconds that remain; LimitError if none do."""
        if (seconds := self._end - time.monotonic()) <= 0:
            raise self.passed()
        return seconds

    def over(self, steps: Iterable[Item]) -> Iterator[Item]:
        for step in steps:
            self.left()
            yield step

    def passed(self) -> LimitError:
        stopped = f"stopped at the time limit of {self._seconds:g} s"
        return LimitError(f"{stopped}: {self.advice}, or allow more seconds")
