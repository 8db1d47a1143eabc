"""Two parsers, each trained on every other sentence of the reference, and what they think.

A sentence of the reference is judged by the parser that never saw it; any other, by both. Each
reads it twice: with its tags, and by its words alone, since a wrong tag can make a wrong tree
look right.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import ThreadpoolController

from thetagraph.audit.trees.forest import Column, DependencyForest, base_of
from thetagraph.audit.trees.keys import NO_SENTENCE, Floats, Ints, Keys
from thetagraph.audit.trees.parser.lstm import Array
from thetagraph.audit.trees.parser.network import Reading, initial_weights, softmax
from thetagraph.audit.trees.parser.training import train
from thetagraph.audit.trees.parser.vocabulary import (
    TAGS,
    UNKNOWN,
    Vocabulary,
    features_of,
    with_top,
)
from thetagraph.schema.progress import Progress
from thetagraph.weights_cache import load_or_train

LONGEST_READ = 2000  # words; each is compared with each, so memory grows with the square

_VERSION = 1  # of the network and its training; it names the cached files
_MEMBERS = 2
_LONGEST_TAUGHT = 250
_BATCH = 1000

# The matrices are small: more threads would only wait for one another.
_one_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")


@dataclass(frozen=True, eq=False)
class Opinion:
    """By word. A probability is that of a head together with a base relation."""

    annotated: Floats  # a row for each annotation that was asked about
    best: Floats
    best_head: Ints
    best_relation: Column


class _Member:
    def __init__(
        self,
        fold: int,
        reference: DependencyForest,
        features: Keys,
        folder: Path,
        progress: Progress,
    ) -> None:
        complete = np.bincount(reference.sentence, reference.attached, len(reference.lengths))
        usable = (complete == reference.lengths) & (reference.lengths <= _LONGEST_TAUGHT)
        usable &= np.arange(len(usable)) % _MEMBERS != fold
        random = np.random.default_rng(fold)
        self._vocabulary = Vocabulary(features[usable[reference.sentence]])
        self._weights = initial_weights(
            self._vocabulary.size, len(reference.relation.names), random
        )

        def report(done: float) -> None:
            progress("Training on the reference", int(100 * (fold + done) / _MEMBERS), 100)

        def learn() -> None:
            rows = self._vocabulary.rows(features)
            with _one_thread():
                train(self._weights, reference, rows, usable.nonzero()[0], random, report)

        load_or_train(folder / f"parser-v{_VERSION}-{fold}.npz", self._weights, learn)

    def read(self, features: Keys, untagged_too: bool) -> Reading:
        rows = self._vocabulary.rows(features)
        if untagged_too:
            rows = np.concatenate([rows, rows])
            rows[len(features) :, :, TAGS] = UNKNOWN[TAGS]
        return Reading(self._weights, self._weights["embedding"][with_top(rows)].sum(0))


class Committee:
    def __init__(self, reference: DependencyForest, folder: Path, progress: Progress) -> None:
        features = features_of(reference)
        self._members = [
            _Member(fold, reference, features, folder, progress) for fold in range(_MEMBERS)
        ]
        self._knows_words = bool(reference.form.present.any())
        self._relations = reference.relation.names
        bases = Column.of(map(base_of, self._relations))
        self._bases = {name: code for code, name in enumerate(bases.names)}
        # Sums relations into base relations. The last column, for unknown ones, stays empty.
        self._to_base = np.eye(len(self._bases) + 1, dtype=np.float32)[bases.codes]

    def opinion(
        self, annotations: Sequence[DependencyForest], sentences: Ints, left_out: Ints
    ) -> Opinion:
        """Of some sentences, in one or more annotations of the same words."""
        forest = annotations[0]
        features = features_of(forest)
        heads = np.stack([each.head for each in annotations]).clip(0)
        bases = np.stack([self._base_codes(each.base) for each in annotations])
        has_words = self._knows_words and bool(forest.form.present.any())
        judge = partial(self._judge, untagged_too=has_words)
        chances = np.zeros((len(annotations) + 1, len(forest)))
        choices = np.zeros((2, len(forest)), np.int64)
        folds = np.where(left_out == NO_SENTENCE, NO_SENTENCE, left_out % _MEMBERS)[sentences]
        for fold in set(folds.tolist()):
            members = self._members if fold == NO_SENTENCE else [self._members[fold]]
            for words in forest.batches(sentences[folds == fold], _BATCH):
                with _one_thread():
                    chances[:, words], choices[:, words] = judge(
                        members, features[words], heads[:, words], bases[:, words]
                    )
        return Opinion(chances[:-1], chances[-1], choices[0], Column(self._relations, choices[1]))

    def _judge(
        self, members: list[_Member], features: Keys, heads: Ints, bases: Ints, untagged_too: bool
    ) -> tuple[Array, Ints]:
        """The annotations' probabilities, then the best analysis's; and its head and relation."""
        readings = [member.read(features, untagged_too) for member in members]
        _, batch, length = heads.shape
        sentence, word = np.arange(batch)[:, None], np.arange(length)
        by_head = softmax(np.concatenate([each.head_scores() for each in readings]))
        by_head = by_head.reshape(-1, batch, length, length + 1)

        def by_relation(head: Ints) -> Array:
            repeated = np.concatenate([head] * (1 + untagged_too))
            given = softmax(np.concatenate([each.label_scores(repeated) for each in readings]))
            given = given.reshape(len(by_head), batch, length, -1)
            joint: Array = (given * by_head[:, sentence, word, head, None]).mean(0)
            return joint

        candidates = np.concatenate([heads, by_head.sum(0).argmax(-1)[None]])
        relations = np.stack([by_relation(head) for head in candidates])
        by_base = relations @ self._to_base
        annotated = np.take_along_axis(by_base[:-1], bases[..., None], -1)[..., 0]
        best = by_base.max(-1).argmax(0), sentence, word
        of_best_base = self._to_base.T[by_base[best].argmax(-1)]
        choice = [candidates[best], (relations[best] * of_best_base).argmax(-1)]
        return np.concatenate([annotated, by_base[best].max(-1)[None]]), np.stack(choice)

    def _base_codes(self, base: Column) -> Ints:
        return np.array([self._bases.get(name, -1) for name in base.names], np.int64)[base.codes]
