"""The roles and senses of words and phrases, packed as `key=value` lines for searching."""

import polars as pl

from thetagraph.schema.columns import ARGUMENT, WORD
from thetagraph.schema.tables import Tables

_SPAN = ["sentence", "first", "last"]


def of_words(tables: Tables) -> pl.Series:
    """A word has the roles of the arguments that it heads, and its senses as a predicate."""
    senses = [
        tables.predicates.select(*WORD, pair=f"{name}=" + pl.col(name))
        for name in ("roleset", "verb_class", "frame")
    ]
    return _packed(tables.tokens, pl.concat([_roles(tables).select(*WORD, "pair"), *senses]), WORD)


def of_phrases(tables: Tables, phrases: pl.DataFrame, subtrees: pl.DataFrame) -> pl.Series:
    """A phrase has the roles of the arguments with its first and last word.

    An argument without a span takes that of its head word in `subtrees`.
    """
    roles = _roles(tables).join(subtrees, on=WORD, how="left", suffix="_below")
    spans = roles.with_columns(pl.coalesce(end, f"{end}_below") for end in ("first", "last"))
    return _packed(phrases, spans, _SPAN)


def _roles(tables: Tables) -> pl.DataFrame:
    pairs = [
        tables.roles.select(*ARGUMENT, pair=pl.col("inventory") + "=" + pl.col("role")),
        tables.arguments.select(*ARGUMENT, pair="argument=" + pl.col("label")),
    ]
    return pl.concat(pairs).join(tables.arguments, on=ARGUMENT)


def _packed(nodes: pl.DataFrame, pairs: pl.DataFrame, keys: list[str]) -> pl.Series:
    distinct = pairs.select(*keys, "pair").drop_nulls().unique().sort("pair")
    packed = distinct.group_by(keys).agg(pl.col("pair").str.join("\n"))
    return nodes.select(keys).join(packed, on=keys, how="left", maintain_order="left")["pair"]
