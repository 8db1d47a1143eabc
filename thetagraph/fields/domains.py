"""The unbroken stretch of words that each clause lays out in fields.

A crossing branch takes a word out of its clause's stretch and into that of a higher clause.
"""

import numpy as np

from thetagraph.fields.clauses import Clauses
from thetagraph.fields.layout import Layout
from thetagraph.fields.stretches import Stretches
from thetagraph.schema.arrays import Numbers
from thetagraph.schema.forest import NONE


class Domains(Stretches):
    """`owner` gives, by place, the lowest clause whose stretch has the word."""

    def __init__(self, layout: Layout, clauses: Clauses) -> None:
        forest = layout.forest
        verbs = np.flatnonzero(clauses.chains.verb)
        anchors = forest.greatest(clauses.chains.top[verbs], layout.place[verbs])
        anchors = np.where(anchors == NONE, layout.first, anchors)
        main = np.flatnonzero(clauses.left_verb != NONE)
        anchors[main] = layout.place[clauses.left_verb[main]]
        super().__init__(forest, layout.words, clauses.is_clause & (layout.count > 0), anchors)

        self.owner = self.around[layout.words]
        places = np.flatnonzero(self.owner != NONE)
        while len(places):
            places = places[self.misses(self.owner[places], places)]
            self.owner[places] = self.parent[self.owner[places]]
            places = places[self.owner[places] != NONE]

    def earliest(self, clauses: Numbers, places: Numbers) -> Numbers:
        """For each clause, the first of the places given for it within its stretch, or NONE."""
        unset = len(self.owner)
        found = np.full(len(self.nodes), unset)
        np.minimum.at(found, *self._within(clauses, places))
        return np.where(found == unset, NONE, found)

    def latest(self, clauses: Numbers, places: Numbers) -> Numbers:
        found = np.full(len(self.nodes), NONE)
        np.maximum.at(found, *self._within(clauses, places))
        return found

    def _within(self, clauses: Numbers, places: Numbers) -> tuple[Numbers, Numbers]:
        clauses, places = clauses[clauses != NONE], places[clauses != NONE].astype(np.int64)
        inside = ~self.misses(clauses, places)
        return clauses[inside], places[inside]
