"""The topological field that each word and phrase stands in."""

import numpy as np
import polars as pl

from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE, Forest, follow
from thetagraph.schema.tiger import PUNCTUATION

_CLAUSAL = "C?S|C?VP|DL|VROOT"


def in_fields(forest: Forest, fields: pl.DataFrame) -> tuple[Numbers, Mask]:
    """Each node's row of `fields` or NONE, and whether it is one of that field's constituents.

    A word or clause stands in the innermost field that holds all of it. Any other phrase stands
    with its first daughter that is no clause, and so keeps its field when a part is extraposed.
    """
    field = np.full(forest.size, NONE, np.int32)
    if fields.is_empty():
        return field, field != NONE
    is_word = forest.is_word & ~forest.tag(PUNCTUATION)
    first = forest.total(np.where(is_word, forest.nodes, forest.size), np.minimum)
    last = forest.total(np.where(is_word, forest.nodes, NONE), np.maximum)
    has_words, is_clausal = last != NONE, forest.category(_CLAUSAL)
    starts, ends = forest.find(fields, "start"), forest.find(fields, "end")

    depths = fields["depth"].to_numpy()
    for depth in np.unique(depths):
        level = np.flatnonzero(depths == depth)
        lengths = ends[level] - starts[level] + 1
        shifts = np.repeat(starts[level] - np.cumsum(lengths) + lengths, lengths)
        field[shifts + np.arange(len(shifts))] = np.repeat(level, lengths)

    anchor = forest.best_child(first, has_words & ~is_clausal)
    is_whole = is_clausal | (anchor == NONE)
    climbing = np.flatnonzero(is_whole & has_words & ~forest.is_word)
    field[climbing] = field[first[climbing]]
    around = fields["parent"].fill_null(NONE).to_numpy()
    while len(climbing):
        climbing = climbing[(field[climbing] != NONE) & (ends[field[climbing]] < last[climbing])]
        field[climbing] = around[field[climbing]]
    field = field.take(follow(np.where(is_whole, forest.nodes, anchor)))
    return field, has_words & (field != field.take(forest.parent))
