"""A likelier head and relation from counts alone, for the methods that train nothing."""

from dataclasses import dataclass

import numpy as np

from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.keys import Counts, Ints, Keys, Tally, chain, key
from thetagraph.audit.trees.results import Tags

_REACH = 15  # words to either side in which another head is sought
_MARGIN = 2  # how many times likelier it must be


@dataclass(frozen=True)
class Revision:
    head: int
    relation: str
    cases: int  # of such an arc in the reference: the same tags, distance and relation
    annotated_cases: int


class Arcs:
    """The reference's arcs, counted by their two tags, distance and base relation."""

    def __init__(self, reference: DependencyForest, tags: Tags) -> None:
        self._tags, self._words = tags, len(reference)
        words = reference.attached.nonzero()[0]
        shapes = self._shapes(reference, words, reference.offset[words])
        self._arcs = Tally(chain(shapes, reference.base.keys[words]), reference.sentence[words])
        self._frequency = Counts.of(reference.tags(tags).keys)
        self._relations = sorted(reference.base.values())
        self._relation_keys = np.array([key(name) for name in self._relations], np.uint64)

    def revise(self, forest: DependencyForest, word: int, left_out: Ints) -> Revision | None:
        """The arc that is most frequent for the number of words that have its head's tag."""
        sentence = forest.words_of(forest.sentence[word])
        near = range(max(sentence.start, word - _REACH), min(sentence.stop, word + _REACH + 1))
        heads = np.array([forest.parent[word], *near])  # the word itself stands for the top
        shapes = self._shapes(forest, np.full(len(heads), word), heads - word)
        relations = np.append(self._relation_keys, forest.base.keys[word])
        cases = self._arcs.count(chain(shapes[:, None], relations), left_out)
        frequency = self._frequency[forest.tags(self._tags).keys[heads]] + 1
        rates = cases / np.where(heads == word, self._words, frequency)[:, None]
        row, column = divmod(int(rates[:, :-1].argmax()), len(self._relations))
        if rates[row, column] <= _MARGIN * rates[0, -1]:
            return None
        head = 0 if heads[row] == word else int(forest.position[heads[row]])
        return Revision(head, self._relations[column], int(cases[row, column]), int(cases[0, -1]))

    def _shapes(self, forest: DependencyForest, words: Ints, offsets: Ints) -> Keys:
        tags = forest.tags(self._tags).keys
        return chain(tags[words], tags[words + offsets], offsets.view(np.uint64))
