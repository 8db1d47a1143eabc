"""The unbroken stretch of words that a node keeps when crossing branches tear it apart."""

import numpy as np

from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE, Forest, depths


class Stretches:
    """Of the `nodes` of some kind, which are numbered here: each one's `first` and `last` place."""

    def __init__(self, forest: Forest, words: Numbers, kind: Mask, anchors: Numbers) -> None:
        """`words` are by place and end in NONE. A node keeps the stretch around its anchor."""
        self.nodes = np.flatnonzero(kind)
        self.number = np.full(forest.size, NONE, np.int32)
        self.number[self.nodes] = np.arange(len(self.nodes))
        self.around = self.number.take(forest.nearest(kind))  # by node, itself included
        self.parent = np.append(self.around[forest.parent[self.nodes]], NONE)
        self.depth = np.append(depths(self.parent)[:-1], NONE)

        shared = self._shared_depth(self.around[words])
        self.first, self.last = np.zeros((2, len(self.nodes)), np.int64)
        for depth in range(self.depth.max() + 1):
            starts = np.flatnonzero(shared < depth)
            here = np.flatnonzero(self.depth == depth)
            run = np.searchsorted(starts, anchors[self.nodes[here]], side="right")
            self.first[here], self.last[here] = starts[run - 1], starts[run] - 1

    def misses(self, numbers: Numbers, places: Numbers) -> Mask:
        missed: Mask = (places < self.first[numbers]) | (places > self.last[numbers])
        return missed

    def _shared_depth(self, lowest: Numbers) -> Numbers:
        """By place, the depth of the lowest node that dominates this word and the one before."""
        this, previous = lowest.copy(), np.roll(lowest, 1)
        apart = np.flatnonzero(this != previous)
        while len(apart):
            a, b = this[apart], previous[apart]
            this[apart] = np.where(self.depth[a] >= self.depth[b], self.parent[a], a)
            previous[apart] = np.where(self.depth[b] >= self.depth[a], self.parent[b], b)
            apart = apart[this[apart] != previous[apart]]
        return self.depth[this]
