"""The numbers that place each node in its tree, so that a search never follows a long path."""

from itertools import pairwise

import numpy as np
import polars as pl

from thetagraph.errors import UsageError
from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE, Forest
from thetagraph.schema.tiger import PUNCTUATION
from thetagraph.search.views import DEPENDENCIES

_BATCH_WORDS = 100_000  # their arrays stay in the processor's cache


def placed(forest: Forest, is_root: Mask, earlier: int = 0) -> pl.DataFrame:
    """A row for each node of the forest, which follows so many `earlier` nodes.

    `preorder` counts from 1 through the corpus, and `preorder_end` is that of the last descendant.
    `parent` is the parent's `preorder`: 0 for a root, and null for an unattached node.
    """
    if forest.depth.max() >= forest.size - 1 > 0:
        raise UsageError("the heads of some words form a cycle")
    size = forest.total(np.ones(forest.size, np.int32))
    preorder = _preorder(forest, size)
    preorder[:-1] += earlier
    before = forest.start - 1
    columns = {
        "preorder": preorder,
        "preorder_end": preorder + size - 1,
        "parent": np.where(is_root, 0, preorder.take(forest.parent)),
        "depth": forest.depth,
        "arity": np.bincount(forest.parent + 1, minlength=forest.size + 1)[1:],
        "first": forest.first - before,
        "last": forest.last - before,
    }
    frame = pl.DataFrame(
        {name: each[:-1].astype(np.int32, copy=False) for name, each in columns.items()}
    )
    return frame.with_columns(
        pl.when(pl.Series(is_root[:-1]) | (pl.col("parent") > 0)).then("parent"),
        pl.when(pl.col("last") > 0).then(pl.col("first", "last")),
    )


def placed_dependencies(tokens: pl.DataFrame) -> pl.DataFrame:
    """As `placed`, for each word's dependency tree; and the `next` word of its sentence."""
    openings = np.flatnonzero((tokens["position"] == 1).to_numpy())
    starts = openings[np.diff(openings // _BATCH_WORDS, prepend=0) > 0]
    parts = []
    for start, stop in pairwise([0, *starts.tolist(), tokens.height]):
        batch = tokens["sentence", "position", "head"][start:stop]
        is_root = np.append((batch["head"] == 0).fill_null(False).to_numpy(), False)
        forest = Forest.of_dependencies(batch.with_columns(pl.col("sentence").rle_id()))
        parts.append(placed(forest, is_root, start))
    return pl.concat(parts, rechunk=True).select(
        pl.all().name.prefix(f"{DEPENDENCIES.prefix}_"),
        next=pl.when(tokens["position"].shift(-1) > 1).then(
            pl.int_range(1, pl.len() + 1, dtype=pl.Int32)
        ),
    )


def phrase_roots(forest: Forest, words: Numbers, named: pl.DataFrame) -> Mask:
    """Each sentence's `named` node or what is now above it; or else its parentless node over the
    most `words`."""
    is_named = forest.total(forest.mask(forest.find(named, "node")), np.logical_or)
    tops = np.flatnonzero(forest.parent[:-1] == NONE)
    is_punctuation = forest.tag[tops](PUNCTUATION)
    keys = is_punctuation, forest.is_word[tops], -words[tops], ~is_named[tops]
    tops = tops[np.lexsort((*keys, forest.sentence[tops]))]
    return forest.mask(tops[np.unique(forest.sentence[tops], return_index=True)[1]])


def _preorder(forest: Forest, size: Numbers) -> Numbers:
    """One more than the parent's number, plus the sizes of the earlier siblings."""
    by_parent = np.argsort(forest.parent[:-1], kind="stable")
    sizes, parents = size.take(by_parent), forest.parent.take(by_parent)
    eldest = np.flatnonzero(np.diff(parents, prepend=np.int32(NONE - 1)))
    before = np.cumsum(sizes, dtype=np.int32) - sizes  # may wrap around, which differences survive
    steps = np.zeros(forest.size, np.int32)
    steps[by_parent] = 1 + before - np.repeat(before[eldest], np.diff(eldest, append=len(sizes)))
    return forest.inherited(steps)
