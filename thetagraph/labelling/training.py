"""Learning weights under which an annotation beats every swap and every other role."""

from collections.abc import Sequence

import numpy as np

from thetagraph.labelling.batches import Batch, change_matrix
from thetagraph.labelling.features import (
    BITS,
    FIELDS,
    REQUIRED,
    UNKNOWN,
    Floats,
    Keys,
    weight_numbers,
)

_EPOCHS = 5
_BATCH = 32
_RATE = 0.04
_DAMPING = 0.1
_FORGETTING = 0.1  # how often something is hidden, so that the model copes when a tool omits it
_OPTIONAL = np.array([field not in REQUIRED for field in FIELDS])
_HIDDEN_LEVELS = np.array([2, 1, 1, 0])  # in the order of `level_keys`


def train(batches: Sequence[Batch]) -> Floats:
    """Adagrad on a softmax over each annotation and its changes, with a fixed seed."""
    random = np.random.default_rng(0)
    weights = np.zeros(1 << BITS, np.float32)
    squares = np.full(1 << BITS, _DAMPING, np.float32)
    for _ in range(_EPOCHS):
        pieces = [
            piece
            for batch in batches
            if batch.levels.shape[1] > 1
            for piece in batch.pieces(random.permutation(len(batch.rows)), _BATCH)
        ]
        for index in random.permutation(len(pieces)):
            piece = pieces[index]
            numbers = weight_numbers(*_partly_hidden(piece, random))
            gradient = _gradient(weights.take(numbers).sum(-1))
            active = np.abs(gradient) > 1e-3
            numbers = numbers[active]
            gradient = np.repeat(gradient[active], numbers.shape[-1])
            numbers = numbers.ravel()
            np.add.at(squares, numbers, gradient**2)
            np.add.at(weights, numbers, -_RATE * gradient / np.sqrt(squares.take(numbers)))
            weights[UNKNOWN] = 0
    return weights


def _partly_hidden(batch: Batch, random: np.random.Generator) -> tuple[Keys, Keys]:
    """Some predications lose a field, some all optional fields, some their roleset and class."""
    size = len(batch.rows)
    one_field = random.random((size, 1, len(FIELDS))) < _FORGETTING
    all_fields = random.random((size, 1, 1)) < _FORGETTING
    hidden_levels = random.random((size, 1, 1)) < _FORGETTING * _HIDDEN_LEVELS
    return batch.fields * ~((one_field | all_fields) & _OPTIONAL), batch.levels * ~hidden_levels


def _gradient(scores: Floats) -> Floats:
    """Of the annotation's negative log probability, by the scores [predication, argument, role]."""
    matrix = change_matrix(*scores.shape[1:])
    gains = scores.reshape(len(scores), -1) @ matrix
    total = np.logaddexp(0, np.logaddexp.reduce(gains, axis=1, keepdims=True))
    gradient: Floats = np.exp(gains - total) @ matrix.T
    return gradient.reshape(scores.shape)
