"""Fields beside their words."""

import numpy as np
import polars as pl

from thetagraph.schema.arrays import Numbers
from thetagraph.schema.tables import Tables


def with_text(spans: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """With each span's `text`; `sentence` becomes the file's own id, beside its `number`."""
    covered = _covered(spans, tables.tokens)
    forms = tables.tokens["form"].gather(covered["token"]).fill_null("_")
    texts = covered.with_columns(text=forms).group_by("span", maintain_order=True)
    return spans.with_columns(
        number="sentence",
        sentence=tables.sentences["sent_id"].gather(spans["sentence"]),
        text=texts.agg(pl.col("text").str.join(" "))["text"],
    )


def paths_by_word(fields: pl.DataFrame, tokens: pl.DataFrame) -> pl.Series:
    """For each token, the `path` of the innermost field that has it, or null."""
    covered = _covered(fields, tokens)
    innermost: Numbers = np.full(tokens.height, -1)
    np.maximum.at(innermost, covered["token"].to_numpy(), covered["span"].to_numpy())
    return fields["path"].gather(pl.Series(innermost).replace(-1, None))


def _covered(spans: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """The row of the `span` and of the `token`, for each word of each span."""
    before = pl.Series(
        np.searchsorted(tokens["sentence"].to_numpy(), spans["sentence"].to_numpy()) - 1
    )
    return spans.select(
        span=pl.int_range(pl.len()),
        token=pl.int_ranges(pl.col("start") + before, pl.col("end") + before + 1),
    ).explode("token")
