"""Annotated predications as arrays, and the small changes that compete with their annotation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from thetagraph.labelling.examples import Example, Sense
from thetagraph.labelling.features import Floats, Keys, field_keys, level_keys
from thetagraph.labelling.valency import Valency

Ints = NDArray[np.intp]


def offered_roles(example: Example, valency: Valency) -> list[str]:
    """The annotated roles in the order of their arguments, then the unused candidates."""
    candidates = valency.candidates(example.sense, len(example.roles))
    return [*example.roles, *(role for role in candidates if role not in example.roles)]


@dataclass(frozen=True)
class Batch:
    """Predications with equally many arguments and offered roles. Argument i has role i."""

    rows: Ints  # their places in the list of examples
    fields: Keys  # [predication, argument, field]
    levels: Keys  # [predication, role, level]

    def take(self, which: Ints) -> "Batch":
        return Batch(self.rows[which], self.fields[which], self.levels[which])

    def pieces(self, order: Ints, size: int) -> Iterator["Batch"]:
        return (self.take(order[start : start + size]) for start in range(0, len(order), size))


def batches(examples: Sequence[Example], valency: Valency) -> list[Batch]:
    shapes = defaultdict(list)
    offers: dict[tuple[Sense, tuple[str, ...]], list[Sequence[int]]] = {}
    for row, example in enumerate(examples):
        if (key := (example.sense, example.roles)) not in offers:
            slots = (valency.slot(example.sense, role) for role in offered_roles(example, valency))
            offers[key] = list(map(level_keys, slots))
        levels = offers[key]
        shapes[len(example.roles), len(levels)].append((row, field_keys(example), levels))
    return [
        Batch(np.array(rows), np.array(fields, np.uint64), np.array(levels, np.uint64))
        for rows, fields, levels in (zip(*group, strict=True) for group in shapes.values())
    ]


@cache
def changes(arguments: int, roles: int) -> tuple[Ints, Ints]:
    """Each change gives argument i role j. If another argument has role j, the two swap."""
    return np.triu_indices(arguments, 1, roles)


@cache
def change_matrix(arguments: int, roles: int) -> Floats:
    """Turns scores [argument × role] into the gain of each change."""
    argument, role = changes(arguments, roles)
    matrix = np.zeros((arguments, roles, len(argument)), np.float32)
    change, swaps = np.arange(len(argument)), role < arguments
    matrix[argument, role, change] = 1
    matrix[argument, argument, change] = -1
    matrix[role[swaps], argument[swaps], change[swaps]] = 1
    matrix[role[swaps], role[swaps], change[swaps]] = -1
    return matrix.reshape(arguments * roles, -1)
