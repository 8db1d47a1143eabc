"""Training one parser on some sentences of the reference."""

from collections.abc import Callable

import numpy as np

from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.keys import Ints
from thetagraph.audit.trees.parser.lstm import Array
from thetagraph.audit.trees.parser.network import Reading, Weights
from thetagraph.audit.trees.parser.vocabulary import FEATURES, FORM, TAGS, UNKNOWN, with_top

_WORD_BUDGET = 500_000  # read in all; it keeps training to about a minute on any treebank
_MOST_EPOCHS = 16
_STEPS_PER_REPORT = 100
_SMALL = 30_000  # words; below this, smaller batches and more dropout did better on dev data

_HIDE_FORM, _HIDE_WORD_TAGS, _HIDE_SENTENCE_TAGS, _HIDE_COLUMN = 0.05, 0.15, 0.15, 0.1


def train(
    weights: Weights,
    forest: DependencyForest,
    rows: Ints,
    sentences: Ints,
    random: np.random.Generator,
    report: Callable[[float], None],
) -> None:
    """Improve the weights in place. `rows` holds the features of the forest's words."""
    taught = np.isin(forest.sentence, sentences)
    words = int(taught.sum())
    size, dropout = (200, 0.3) if words < _SMALL else (400, 0.15)
    batches = []
    for _ in range(min(max(round(_WORD_BUDGET / max(words, 1)), 1), _MOST_EPOCHS)):
        epoch = list(forest.batches(random.permutation(sentences), size))
        batches += [epoch[place] for place in random.permutation(len(epoch))]
    frequency = np.bincount(rows[taught, FORM])

    def mask(values: Array) -> Array:
        kept = random.random(values.shape, np.float32) > dropout
        return kept.astype(np.float32) * np.float32(1 / (1 - dropout))

    optimiser = _Adam(weights)
    for step, batch in enumerate(batches, 1):
        features = with_top(_blurred(rows[batch], frequency, random))
        embedded = weights["embedding"][features].sum(0)
        kept = mask(embedded)
        reading = Reading(weights, embedded * kept, mask)
        d_embedded, gradients = reading.gradients(forest.head[batch], forest.relation.codes[batch])
        done = step / len(batches)
        pace = min(done / 0.03, 1, 1.4 * (1 - done) + 0.01)  # warm up, hold, cool down
        optimiser.update(gradients, step, pace)
        optimiser.update_rows(features, d_embedded * kept, pace)
        if step % _STEPS_PER_REPORT == 1:
            report(done)


def _blurred(rows: Ints, frequency: Ints, random: np.random.Generator) -> Ints:
    """Hide rare words and some tags, so that the parser copes with new words and without tags."""
    sentences, length, _ = rows.shape
    hidden = np.zeros(rows.shape, np.bool_)
    chance = _HIDE_FORM + 1 / (1 + frequency[rows[..., FORM]])
    hidden[..., FORM] = random.random(chance.shape) < chance
    hidden[..., TAGS] = (
        (random.random((sentences, length, 1)) < _HIDE_WORD_TAGS)
        | (random.random((sentences, 1, 1)) < _HIDE_SENTENCE_TAGS)
        | (random.random((sentences, 1, TAGS.stop)) < _HIDE_COLUMN)
    )
    return np.where(hidden, UNKNOWN, rows)


class _Adam:
    """Adam; for the embeddings, RMSProp on just the rows that a batch used."""

    _RATE, _ROW_RATE, _MOMENTUM, _MEMORY = 0.004, 0.02, 0.9, 0.98

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._sums = {
            name: np.zeros((2, *each.shape), np.float32) for name, each in weights.items()
        }
        self._row_sums = np.zeros((2, len(weights["embedding"]), 1), np.float32)

    def update(self, gradients: Weights, step: int, pace: float) -> None:
        """Uses the gradients as scratch space."""
        terms = (1 - self._MEMORY**step) / (1 - self._MEMORY)
        rate = pace * self._RATE * (1 - self._MOMENTUM) * terms**0.5
        for name, change in gradients.items():
            velocity, squares = self._sums[name]
            velocity *= self._MOMENTUM
            velocity += change
            squares *= self._MEMORY
            squares += np.square(change, out=change)
            np.sqrt(squares, out=change)
            change += 1e-6
            np.divide(velocity, change, out=change)
            change *= rate
            self._weights[name] -= change

    def update_rows(self, features: Ints, d_embedded: Array, pace: float) -> None:
        rows, which = np.unique(features, return_inverse=True)
        by_word = d_embedded.reshape(-1, d_embedded.shape[-1])
        used = np.zeros((len(rows), len(by_word)), np.float32)
        used[which.reshape(FEATURES, -1), np.arange(len(by_word))] = 1
        gradient = used @ by_word
        squares, terms = sums = self._row_sums[:, rows] * self._MEMORY
        squares += np.square(gradient).mean(1, keepdims=True)
        terms += 1
        self._row_sums[:, rows] = sums
        rate = pace * self._ROW_RATE / (np.sqrt(squares / terms) + 0.02)
        self._weights["embedding"][rows] -= rate * gradient
