"""All the trees of a corpus as arrays, so that a rule is applied to every node at once."""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from thetagraph.schema.arrays import Labels, Mask, Numbers

NONE = -1
"""No node. As an index it picks the blank that ends every array, which is its own parent."""


class Forest:
    """Nodes are numbered through the corpus: each sentence's words in order, then its phrases."""

    def __init__(self, sizes: Numbers) -> None:
        """So many nodes in each sentence, all of them blank and unattached."""
        self.offset = (np.cumsum(sizes) - sizes - 1).astype(np.int32)
        self.size = int(sizes.sum()) + 1
        self.nodes = np.arange(self.size, dtype=np.int32)
        self.nodes[NONE] = NONE
        numbers = np.append(np.arange(len(sizes)), NONE).astype(np.int32)
        self.sentence = np.repeat(numbers, np.append(sizes, 1))
        self.words: Numbers = self.nodes[:-1]
        self.phrases: Numbers = self.nodes[:0]
        self.is_word: Mask = self.nodes != NONE
        self.parent: Numbers = np.full(self.size, NONE, np.int32)
        self.tag, self.category, self.label = (
            Labels([""], np.zeros(self.size, np.int32)) for _ in range(3)
        )

    @classmethod
    def of(cls, tokens: pl.DataFrame, phrases: pl.DataFrame, edges: pl.DataFrame) -> Forest:
        sentences = np.concatenate([tokens["sentence"].to_numpy(), phrases["sentence"].to_numpy()])
        forest = cls(np.bincount(sentences))
        forest.words, forest.phrases = forest.find(tokens, "position"), forest.find(phrases, "node")
        forest.is_word = forest.mask(forest.words)
        forest.tag = Labels.at(forest.words, tokens["xpos"], forest.size)
        forest.category = Labels.at(forest.phrases, phrases["category"], forest.size)
        primary = edges.filter(~pl.col("secondary"))
        children = forest.find(primary, "child")
        forest.parent[children] = forest.find(primary, "parent")
        forest.label = Labels.at(children, primary["label"], forest.size)
        return forest

    @classmethod
    def of_dependencies(cls, tokens: pl.DataFrame) -> Forest:
        """Its nodes are the rows of the table, without their labels."""
        forest = cls(np.bincount(tokens["sentence"].to_numpy()))
        head, position = tokens["head"].fill_null(0).to_numpy(), tokens["position"].to_numpy()
        forest.parent[:-1] = np.where(head > 0, forest.words - position + head, NONE)
        return forest

    def with_phrases(self, sentences: Numbers) -> tuple[Forest, Numbers, Numbers]:
        """A forest with one more phrase, still blank, for each of these sorted sentence numbers;
        each old node's number in it; and the new nodes."""
        ends = np.append(self.offset[1:] + 1, self.size - 1)
        added = ends[sentences] + np.arange(len(sentences))
        other = Forest(ends - self.offset - 1 + np.bincount(sentences, minlength=len(ends)))
        is_old = ~other.mask(added)
        moved = other.nodes[is_old]

        def spread(values: NDArray[Any], blank: int) -> NDArray[Any]:
            wider = np.full(other.size, blank, values.dtype)
            wider[is_old] = values
            return wider

        other.is_word, other.parent = spread(self.is_word, 0), spread(moved.take(self.parent), NONE)
        other.words, other.phrases = moved[self.words], other.nodes[~other.is_word][:-1]
        other.tag, other.category, other.label = (
            Labels(labels.names, spread(labels.codes, 0))
            for labels in (self.tag, self.category, self.label)
        )
        return other, moved, added

    def rearranged(self, parent: Numbers, label_codes: Numbers) -> Forest:
        """The same nodes with other edges."""
        other = copy(self)
        other.parent, other.label = parent, Labels(self.label.names, label_codes)
        for derived in ("loose", "first", "last", "depth", "_levels"):
            vars(other).pop(derived, None)
        return other

    def find(self, table: pl.DataFrame, column: str) -> Numbers:
        """The nodes that a table names by `sentence` and their number within it."""
        nodes: Numbers = self.offset[table["sentence"].to_numpy()] + table[column].to_numpy()
        return nodes

    def local(self, nodes: Numbers) -> Numbers:
        """The nodes' numbers within their sentences: for a word, its position."""
        return nodes - self.offset[self.sentence[nodes]]

    def mask(self, nodes: Numbers) -> Mask:
        marked = np.zeros(self.size, np.bool_)
        marked[nodes] = True
        marked[NONE] = False
        return marked

    def has_child(self, kind: Mask) -> Mask:
        return self.mask(self.parent[kind])

    def best_child(self, rank: Numbers, among: Mask) -> Numbers:
        """For each node, its child of the lowest rank, or NONE."""
        children = np.flatnonzero(among)
        parents, ranks = self.parent[children], rank[children]
        is_best = ranks == self.least(parents, ranks)[parents]
        best = np.full(self.size, NONE, np.int32)
        best[parents[is_best]] = children[is_best]
        return best

    def least(self, groups: Numbers, values: Numbers) -> Numbers:
        """For each node, the least of the values grouped under it, or NONE."""
        unset = np.iinfo(values.dtype).max
        least = np.full(self.size, unset, values.dtype)
        np.minimum.at(least, groups, values)
        least[NONE] = unset
        return np.where(least == unset, NONE, least)

    def greatest(self, groups: Numbers, values: Numbers) -> Numbers:
        greatest = np.full(self.size, NONE, values.dtype)
        np.maximum.at(greatest, groups, values)
        greatest[NONE] = NONE
        return greatest

    def nearest(self, kind: Mask) -> Numbers:
        """Each node itself if it is of this kind, or else its lowest ancestor that is."""
        return follow(np.where(kind, self.nodes, self.parent))

    def total(self, values: NDArray[Any], combine: np.ufunc = np.add) -> NDArray[Any]:
        """Each node's value combined with those of all the nodes that it dominates."""
        totals = values.copy()
        for nodes, parents in reversed(self._levels):
            combine.at(totals, parents, totals.take(nodes))
        return totals

    def inherited(self, values: Numbers) -> Numbers:
        """Each node's value added to those of all its ancestors."""
        sums = values.copy()
        for nodes, parents in self._levels:
            sums[nodes] += sums.take(parents)
        return sums

    @cached_property
    def loose(self) -> Mask:
        """The nodes that have no parent, or only a virtual root."""
        is_top: Mask = self.parent == NONE
        return is_top | (self.category("VROOT") & is_top).take(self.parent)

    @cached_property
    def start(self) -> Numbers:
        """The first word of each node's sentence."""
        return np.append(self.offset + 1, NONE)[self.sentence]

    @cached_property
    def first(self) -> Numbers:
        """The leftmost word below each node; past every node for a phrase without words."""
        return self.total(np.where(self.is_word, self.nodes, self.size), np.minimum)

    @cached_property
    def last(self) -> Numbers:
        return self.total(np.where(self.is_word, self.nodes, NONE), np.maximum)

    @cached_property
    def depth(self) -> Numbers:
        return depths(self.parent)

    @cached_property
    def _levels(self) -> list[tuple[Numbers, Numbers]]:
        """The nodes of each depth from 1 on, and their parents."""
        order = np.argsort(self.depth.astype(np.min_scalar_type(self.depth.max())), kind="stable")
        levels = np.split(order, np.cumsum(np.bincount(self.depth))[:-1])
        return [(nodes, self.parent.take(nodes)) for nodes in levels[1:]]


def depths(parent: Numbers) -> Numbers:
    """How many ancestors each node has."""
    depth: Numbers = (parent != NONE).astype(np.int32)
    above = parent.astype(np.intp)  # or `take` converts it each time
    for _ in range(len(parent).bit_length()):
        if above.max(initial=NONE) == NONE:
            break
        depth += depth.take(above)
        above = above.take(above)
    return depth


def follow(step: Numbers) -> Numbers:
    """Where each node ends up when it steps on until it stays. A cycle stops somewhere on it."""
    for _ in range(len(step).bit_length()):
        further = step.take(step)
        if np.array_equal(further, step):
            break
        step = further
    return step
