"""The n-grams of rules, plain and with one edit, grown an item at a time."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from thetagraph.audit.trees.keys import Flags, Ints, Keys, chain, key
from thetagraph.audit.trees.results import Variant
from thetagraph.audit.trees.rules import Rules

_SKIP = np.uint64(key("\tSKIP"))


class Ngrams(NamedTuple):
    """Stretches of rules whose keys all stand for the same number of items."""

    keys: Keys
    first: Ints
    last: Ints

    @classmethod
    def empty(cls, seeds: Keys, start: int = 0) -> "Ngrams":
        """One before each item from `start` on. Only n-grams from equal seeds can be equal."""
        first = np.arange(start, start + len(seeds))
        return cls(seeds, first, first - 1)

    def take(self, which: Ints) -> "Ngrams":
        return Ngrams(self.keys[which], self.first[which], self.last[which])

    def grown(self, items: Keys, step: int = 1) -> "Ngrams":
        last = self.last + step
        return Ngrams(chain(self.keys, items[last]), self.first, last)


class Edited(NamedTuple):
    ngrams: Ngrams
    changed: Ints  # the item that was replaced or removed, or after which SKIP went in

    def take(self, which: Ints) -> "Edited":
        return Edited(self.ngrams.take(which), self.changed[which])


@dataclass(frozen=True, eq=False)
class Editor:
    """A variant's edit. It touches one dependent or one gap, never the head, START or END."""

    rules: Rules
    variant: Variant
    allowed: Flags  # by item
    stand_ins: Keys

    @classmethod
    def of(cls, rules: Rules, variant: Variant) -> "Editor":
        stand_ins = np.full(len(rules), _SKIP)
        if variant == "no-dep":
            stand_ins = rules.forest.tags(rules.tags).keys[rules.word]
        elif variant == "no-pos":
            stand_ins = rules.forest.base.keys[rules.word]
        after_gap = np.diff(rules.place, prepend=0) > 1
        return cls(rules, variant, after_gap if variant == "insert" else rules.dependent, stand_ins)

    def grow(self, edited: Edited | None, plain: Ngrams) -> Edited:
        """One item longer: the edited n-grams go on, and the plain ones make their edit."""
        able = self.allowed[plain.last + 1]
        if self.variant in ("remove", "insert"):
            able &= plain.last >= plain.first  # not at the n-gram's edge
        ready = plain.take(able.nonzero()[0])
        if self.variant == "remove":
            new = Edited(ready.grown(self.rules.items, step=2), ready.last + 1)
        elif self.variant == "insert":
            new = Edited(ready.grown(self.stand_ins, step=0), ready.last)
        else:
            new = Edited(ready.grown(self.stand_ins), ready.last + 1)
        if edited is None:
            return new
        old = edited.ngrams.grown(self.rules.items)
        return Edited(
            Ngrams(*(np.concatenate(pair) for pair in zip(old, new.ngrams, strict=True))),
            np.concatenate([edited.changed, new.changed]),
        )
