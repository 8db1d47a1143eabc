"""What the parser sees of a word: its spelling and its tags, as rows of an embedding table."""

from functools import lru_cache
from itertools import groupby

import numpy as np

from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.keys import Counts, Ints, Keys, chain, key

# A word's features are its UPOS, XPOS and FEATS, then its spellings. The table starts with a row
# for each feature's unknown values, and one for the virtual top.
TAGS, FORM = slice(0, 3), 3
FEATURES = 8
UNKNOWN = np.arange(FEATURES)
TOP = FEATURES

_LEAST_COUNT = 2
_MISSING = 0


class Vocabulary:
    def __init__(self, features: Keys) -> None:
        seen = Counts.of(features[features != _MISSING])
        keys = seen.keys[seen.counts >= _LEAST_COUNT]
        self.size = TOP + 1 + len(keys)
        self._rows = Counts(keys, np.arange(TOP + 1, self.size))

    def rows(self, features: Keys) -> Ints:
        rows = self._rows[features]
        return np.where(rows, rows, UNKNOWN)


def features_of(forest: DependencyForest) -> Keys:
    """(word, feature)"""
    spellings = np.array([_spelling(form) for form in forest.form.names], np.uint64)
    tags = (column.keys * column.present for column in (forest.upos, forest.xpos, forest.feats))
    keys = np.column_stack([*tags, spellings[forest.form.codes]])
    return np.where(keys == _MISSING, keys, chain(keys, UNKNOWN.astype(np.uint64)))


def with_top(rows: Ints) -> Ints:
    """From (sentence, word, feature) to (feature, position, sentence), with the top at 0."""
    return np.concatenate([np.full((FEATURES, 1, len(rows)), TOP), rows.T], axis=1)


@lru_cache(maxsize=1 << 14)
def _spelling(form: str) -> tuple[int, ...]:
    """The word, its last and first letters, and its shape: `Xx-9` for `Covid-19`."""
    word = form.lower()
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in form
    )
    shape = "".join(kind for kind, _ in groupby(kinds))[:5]
    parts = (word, word[-2:], word[-3:], word[:3], shape)
    return tuple(key(part) if form else _MISSING for part in parts)
