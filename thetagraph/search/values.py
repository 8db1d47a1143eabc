"""Which of a feature's values a string, a regex or a combination of them describes.

Regexes never reach a graph engine. They run here, once for each distinct value, in time linear in
its length: so both engines give the same result, and no pattern can backtrack without end.
"""

import re

import numpy as np
import polars as pl

from thetagraph.schema.arrays import Mask
from thetagraph.search.limits import Deadline
from thetagraph.search.syntax import Regex

_ESCAPED = re.compile(r"\\(.)")


def matching(regex: Regex, values: pl.Series, deadline: Deadline) -> Mask:
    """Where the whole value matches."""
    pattern = _ESCAPED.sub(_as_in_perl, regex.pattern)
    found = [np.zeros(0, np.bool_)]
    try:
        pl.Series([""]).str.contains(pattern)  # on its own, so that `a)|(b` is refused
        start = 0
        while start < len(values):
            deadline.left()
            some = values.slice(start, 200 + start // 2)  # so a slow regex overruns by half at most
            start += len(some)
            found.append(some.str.contains(f"^(?s:{pattern})$").to_numpy())
    except pl.exceptions.ComputeError as error:
        cause = re.search(r"(?m)^error: (.*)", str(error))
        raise regex.place.error(f"bad regex: {cause[1] if cause else 'it is too large'}") from None
    return np.concatenate(found)


def _as_in_perl(escape: re.Match[str]) -> str:
    """Perl reads these escapes as the character itself, and Rust does not."""
    return escape[1] if escape[1] in "<>" or not escape[1].isascii() else escape[0]
