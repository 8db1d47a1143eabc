"""Sequences of strings as 64-bit keys, so that numpy can count them.

Two different sequences share a key by chance alone: about once in 10**19 pairs.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Self

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_FEW_KEYS = 2048  # for fewer, a binary search beats indexing the table

NO_SENTENCE = -1


@lru_cache(maxsize=1 << 14)
def key(text: str) -> int:
    """The same in every process, unlike `hash`."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def chain(first: Keys, *rest: Keys | int) -> Keys:
    """The keys of sequences, item by item. `chain(chain(a, b), c)` is `chain(a, b, c)`."""
    for item in rest:
        first = first * _ODD + item
        first ^= first >> _HALF
        first *= _ODD
    return first


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each key occurred."""

    keys: Keys  # sorted
    counts: Ints

    @classmethod
    def of(cls, keys: Keys) -> Self:
        return cls(*np.unique(keys, return_counts=True))

    def __getitem__(self, keys: Keys) -> Ints:
        if not len(self.keys):
            return np.zeros(keys.shape, np.int64)
        few = keys.size < _FEW_KEYS
        places = self.keys[:-1].searchsorted(keys) if few else self._places(keys.ravel())
        places = places.reshape(keys.shape)
        counts: Ints = self.counts[places] * (self.keys[places] == keys)
        return counts

    def _places(self, keys: Keys) -> Ints:
        """Keys are spread evenly, so their leading bits nearly tell their place."""
        keys = np.minimum(keys, self.keys[-1])
        places: Ints = self._first_places[self._leading_bits(keys)].astype(np.int64)
        behind = (self.keys[places] < keys).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys[places[behind]] < keys[behind]]
        return places

    @cached_property
    def _first_places(self) -> NDArray[np.uint32]:
        sizes = np.bincount(self._leading_bits(self.keys))
        return np.asarray(sizes.cumsum() - sizes, np.uint32)

    def _leading_bits(self, keys: Keys) -> Ints:
        return (keys >> np.uint64(64 - len(self.keys).bit_length())).view(np.int64)


class Tally:
    """Counts in a reference, from which any one of its sentences can be left out."""

    def __init__(self, keys: Keys, sentences: Ints) -> None:
        self._counts = Counts.of(keys)
        self._by_sentence = Counts.of(within(sentences, keys))

    def count(self, keys: Keys, without: Ints) -> Ints:
        """`without` names a sentence for each key, or NO_SENTENCE."""
        counts = self._counts[keys]
        if (without != NO_SENTENCE).any():
            counts -= self._by_sentence[within(without, keys)]
        return counts


def within(sentences: Ints, keys: Keys) -> Keys:
    """Keys that are equal only within one sentence."""
    return chain(keys, sentences.view(np.uint64))
