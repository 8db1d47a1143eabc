"""From an argument's span to its head word."""

import polars as pl

from thetagraph.schema.columns import ARGUMENT


def head_spans(
    arguments: pl.DataFrame, predicates: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    """The arguments, with a `position` for those that have only `first` and `last`."""
    words = (
        arguments.lazy()
        .filter(pl.col("position").is_null())
        .select(
            *ARGUMENT,
            "first",
            "last",
            position=pl.int_ranges("first", pl.col("last") + 1, dtype=pl.Int32),
        )
        .explode("position")
        .join(tokens.lazy().select("sentence", "position", "head"), on=["sentence", "position"])
        .filter(~pl.col("head").is_between("first", "last").fill_null(False))
    )
    heads = best_heads(words.select(*ARGUMENT, "position").collect(), predicates, tokens)
    return (
        arguments.join(heads, on=ARGUMENT, how="left", suffix="_found", maintain_order="left")
        .with_columns(position=pl.coalesce("position", "position_found"))
        .drop("position_found")
    )


def best_heads(
    candidates: pl.DataFrame, predicates: pl.DataFrame, tokens: pl.DataFrame
) -> pl.DataFrame:
    """One `position` for each argument, where a span is not one subtree and so has several.

    A content word goes before punctuation and function words, then a dependent of the predicate
    before other words, then the leftmost.
    """
    minor = r"(?i)^(punct|p|case|mark|cc|aux|auxpass|cop|det)(:|$)"
    return (
        candidates.lazy()
        .join(
            tokens.lazy().select("sentence", "position", "head", "relation"),
            on=["sentence", "position"],
        )
        .join(
            predicates.lazy().select("sentence", "predicate", target="position"),
            on=["sentence", "predicate"],
        )
        .sort(
            pl.col("relation").str.contains(minor),
            pl.col("head") != pl.col("target"),
            "position",
        )
        .unique(ARGUMENT, keep="first")
        .select(*ARGUMENT, "position")
        .collect()
    )
