"""How the reference annotates the same words in the same surroundings."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.keys import Counts, Ints, Keys, Tally, chain
from thetagraph.audit.trees.results import Tags


class Context(IntEnum):
    """What is held equal, and what is compared."""

    NUCLEUS = 0  # the word between the same two words: its relation, and where its head lies
    PAIR = 1  # the word and its head word, in that order: its relation
    WORD = 2  # the word and its head's tag: its relation
    HEAD_WORD = 3  # its tag and its head word: its relation
    SISTERS = 4  # its relation: whether a sister has it too
    TAG = 5  # the word: its tag


@dataclass(frozen=True, eq=False)
class Record:
    """Arrays (word, Context) for an audited forest."""

    contexts: Keys
    cases: Ints  # in the reference
    alike: Ints  # of those, annotated as here


class Precedents:
    def __init__(self, reference: DependencyForest, tags: Tags) -> None:
        self.reference, self.tags = reference, tags
        self._contexts, self._annotations = _cases(reference, tags)
        known = reference.attached
        keys = np.stack([self._contexts[known], self._annotations[known]])
        self._tally = Tally(keys, reference.sentence[known, None])

    def record(self, forest: DependencyForest, left_out: Ints) -> Record:
        keys = _cases(forest, self.tags)
        counts = self._tally.count(np.stack(keys), left_out[forest.sentence, None])
        counts[..., Context.TAG] *= forest.tags(self.tags).present  # no tag is not a wrong tag
        return Record(keys[0], *counts)

    def usual(self, contexts: Keys, left_out: Ints) -> tuple[Ints, Ints]:
        """For one word's contexts: reference words with the commonest annotations, and counts."""
        words = self._examples[contexts]
        return words, self._tally.count(self._annotations[words, np.arange(len(Context))], left_out)

    @cached_property
    def _examples(self) -> Counts:
        words = self.reference.attached.nonzero()[0]
        _, first, counts = np.unique(
            self._annotations[words], return_index=True, return_counts=True
        )
        first = first[(-counts).argsort(kind="stable")]
        contexts, commonest = np.unique(self._contexts[words].ravel()[first], return_index=True)
        return Counts(contexts, words[first[commonest] // len(Context)])


def _cases(forest: DependencyForest, tags: Tags) -> tuple[Keys, Keys]:
    """Keys (word, Context): of the context, and of the context with its annotation."""
    word, tag, relation = forest.lowered.keys, forest.tags(tags).keys, forest.base.keys
    side = np.sign(forest.offset).view(np.uint64)
    headed = forest.head > 0
    head_word, head_tag = word[forest.parent] * headed, tag[forest.parent] * headed
    before, after, nothing = np.zeros((3, len(forest)), np.uint64)
    before[1:] = word[:-1] * (forest.position[1:] > 1)
    after[:-1] = word[1:] * (forest.position[1:] > 1)
    far = side * (abs(forest.offset) > 1)
    parts = np.array(
        [  # three parts of the context, then the annotation
            (before, word, after, chain(relation, side, far)),
            (word, head_word, side, relation),
            (word, head_tag, side, relation),
            (tag, head_word, side, relation),
            (relation, nothing, nothing, forest.repeated.astype(np.uint64)),
            (word, nothing, nothing, tag),
        ]
    ).transpose(1, 2, 0)
    contexts = chain(*parts[:3], np.arange(len(Context), dtype=np.uint64))
    return contexts, chain(contexts, parts[3])
