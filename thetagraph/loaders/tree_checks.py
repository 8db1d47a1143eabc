"""Whether the words of a column format make well-formed dependency trees."""

import numpy as np
import polars as pl

from thetagraph.loaders.rows import Rows
from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE, follow

MAX_SENTENCE_WORDS = 10_000


def checked_words(rows: Rows, words: pl.DataFrame) -> pl.DataFrame:
    """The words of the sound sentences, with a numeric `position` and `head`.

    `words` has `file`, `line`, `sentence`, and `position` and `head` as written (a missing head
    is null). Sentences with a gap in their ids, a head out of range or a cycle are rejected.
    """
    words = rows.sound(words)
    lengths = words["sentence"].rle().struct["len"].to_numpy().astype(np.int32)
    starts = np.repeat(np.cumsum(lengths, dtype=np.int32) - lengths, lengths)
    number = np.arange(1, words.height + 1, dtype=np.int32) - starts
    expected, length = pl.col("expected"), pl.col("length")
    position, head = pl.col("position"), pl.col("head")
    numeric_head = head.cast(pl.Int32, strict=False)
    measured = words.select("file", "line", "sentence", "position", "head").with_columns(
        expected=pl.Series(number), length=pl.Series(np.repeat(lengths, lengths))
    )
    measured = measured.with_columns(
        misnumbered=position.cast(pl.Int32, strict=False).ne_missing(expected),
        stray=head.is_not_null() & ~numeric_head.is_between(0, length).fill_null(False),
        parent=numeric_head.fill_null(0),
    )
    parents = measured.select(pl.when("stray").then(0).otherwise("parent")).to_series().to_numpy()
    measured = measured.with_columns(cyclic=pl.Series(_on_cycle(parents, starts)))
    too_long = expected > MAX_SENTENCE_WORDS
    cause = (
        pl.when("misnumbered")
        .then(pl.format("word id '{}' where {} should follow", position.fill_null(""), expected))
        .when(too_long)
        .then(pl.lit(f"a sentence of more than {MAX_SENTENCE_WORDS:,} words"))
        .when("stray")
        .then(pl.format("head '{}' is not one of this sentence's {} words", head, length))
        .otherwise(pl.format("word {} is its own ancestor: the heads form a cycle", expected))
    )
    faulty = measured.filter(pl.any_horizontal("misnumbered", "stray", "cyclic", too_long))
    # Wrong ids make right heads look wrong, so they are the cause to name.
    hidden = pl.col("misnumbered").any().over("sentence") & ~pl.col("misnumbered")
    rows.reject(faulty.filter(~hidden).with_columns(cause=cause))
    return rows.sound(words.with_columns(position=pl.Series(number), head=numeric_head))


def _on_cycle(heads: Numbers, starts: Numbers) -> Mask:
    """Whoever follows the heads and does not reach a root ends up on a cycle."""
    reached = np.zeros(len(heads) + 1, dtype=bool)
    reached[follow(np.append(np.where(heads > 0, starts + heads - 1, NONE), NONE))] = True
    return reached[:-1]
