"""Two annotations of one text, brought together by their words: ids may be missing or differ."""

from collections import Counter
from dataclasses import replace

import numpy as np

from thetagraph.audit.trees.forest import UNATTACHED, Column, DependencyForest
from thetagraph.audit.trees.keys import NO_SENTENCE, Ints


def counterparts(forest: DependencyForest, other: DependencyForest) -> Ints:
    """For each sentence, the other's sentence with the same words, or NO_SENTENCE.

    Among repeats, the one with the same id is taken, or else the one whose turn it is.
    """
    turns: Counter[tuple[str, ...]] = Counter()
    found = []
    for sent_id, wording in zip(forest.ids, forest.wordings, strict=True):
        same = other.by_wording.get(wording, [NO_SENTENCE])
        in_turn = same[min(turns[wording], len(same) - 1)]
        turns[wording] += 1
        found.append(other.by_id.get((sent_id, wording), in_turn) if len(same) > 1 else in_turn)
    return np.array(found, np.int64)


def reannotated(forest: DependencyForest, other: DependencyForest) -> DependencyForest:
    """The forest's words with the other's trees; unattached where the other lacks the sentence."""
    sentence = counterparts(forest, other)[forest.sentence]
    paired = sentence != NO_SENTENCE
    word = (other.bounds[sentence] + forest.position - 1) * paired
    return replace(
        forest,
        head=np.where(paired, other.head[word], UNATTACHED),
        relation=Column(other.relation.names, other.relation.codes[word]),
    )
