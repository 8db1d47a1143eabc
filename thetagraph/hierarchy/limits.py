"""Bounds on the arguments and the time of long computations."""

from thetagraph.errors import LimitError, UsageError
from thetagraph.schema.time_limit import TimeLimit

SECONDS = 300.0  # for any one computation, unless the caller says otherwise
RESAMPLES = 1000
STABILITY_RESAMPLES = 200  # fewer, since each of them induces a hierarchy anew

BOUNDS = {
    "resamples": (0, 10_000),
    "slices": (1, 1_000),
    "shuffles": (1, 1_000),
    "folds": (2, 100),
    "repeats": (1, 20),
    "limit": (1, 1_000),
    "top": (1, 100_000),
    "offset": (0, 2**31),
    "seed": (0, 2**32),
}

# A hierarchy describes every two roles, so its size is quadratic. FrameNet has about 1,300.
MAX_ROLES = 1_500
MAX_ARGUMENTS = 200  # with a role, of one predicate; every two of them are a pair


def check_bounds(**arguments: int) -> None:
    for name, value in arguments.items():
        least, most = BOUNDS[name]
        if not least <= value <= most:
            error = LimitError if value > most else UsageError
            raise error(f"{name} must be from {least} to {most:,}, not {value}")


class Deadline(TimeLimit):
    advice = "ask for fewer resamples, shuffles or folds"
