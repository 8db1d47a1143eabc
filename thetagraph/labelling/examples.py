"""A corpus's predications in the form that the model reads."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from thetagraph.labelling.positions import Clause, Position, Syntax
from thetagraph.schema.columns import ARGUMENT, PREDICATE
from thetagraph.schema.tables import Tables

MAX_ARGUMENTS = 8  # of one predication; the assignments grow exponentially with them


class Sense(NamedTuple):
    roleset: str | None  # or else the frame or the lemma
    verb_class: str | None


@dataclass(frozen=True, slots=True)
class Example:
    """One predication, with those of its arguments that have a role in one inventory."""

    sense: Sense
    clause: Clause
    positions: tuple[Position, ...]
    roles: tuple[str, ...]  # empty while they are yet to be assigned
    tokens: tuple[int, ...]  # the arguments' head words
    predicate: int  # its word
    sentence: int = 0
    split: str = ""
    strict: bool = False  # passes all the restrictions on hierarchy induction


def sense_name(inventory: str) -> pl.Expr:
    """What names the sense of a row of the predicates table."""
    names = ["frame", "roleset"] if inventory == "framenet" else ["roleset", "frame"]
    return pl.coalesce(*names, "lemma")


def voice_name(verbal: bool | None, active: bool | None) -> str:
    return "nonverbal" if verbal is False else "passive" if active is False else "active"


def examples(tables: Tables, inventory: str) -> list[Example]:
    syntax = _syntax_by_sentence(tables)
    found = []
    for row in _predications(tables, inventory).iter_rows(named=True):
        sentence, predicate = syntax(row["sentence"]), row["position"]
        positions = [
            sentence.position(token, predicate, direct, row["pronoun"])
            for token, direct in zip(row["tokens"], row["directs"], strict=True)
        ]
        found.append(
            Example(
                Sense(row["sense"], row["verb_class"]),
                sentence.clause(predicate, voice_name(row["verbal"], row["active"])),
                tuple(positions),
                tuple(row["roles"]),
                tuple(row["tokens"]),
                predicate,
                row["sentence"],
                row["split"],
                bool(row["strict"]),
            )
        )
    return found


def _predications(tables: Tables, inventory: str) -> pl.DataFrame:
    roles = tables.roles.filter(pl.col("inventory") == inventory)
    arguments = tables.arguments.drop_nulls("position").join(roles, on=ARGUMENT, how="left")
    labelled = pl.col("role").is_not_null()
    grouped = (
        arguments.sort(*PREDICATE, "position")
        .group_by(PREDICATE)
        .agg(
            tokens=pl.col("position").filter(labelled),
            directs=pl.col("direct").filter(labelled),
            roles=pl.col("role").filter(labelled),
            pronoun=pl.col("position").filter(pl.col("label").str.contains(r"^R-ARG\d")).first(),
            complete=(labelled | ~pl.col("core")).all(),
        )
    )
    size = pl.col("roles").list.len()
    return (
        tables.predicates.drop_nulls("position")
        .join(grouped.filter(size.is_between(1, MAX_ARGUMENTS)), on=PREDICATE)
        .join(tables.sentences.select("sentence", "split"), on="sentence")
        .with_columns(
            sense=sense_name(inventory),
            strict=pl.all_horizontal("verbal", "active", "direct", "complete", size > 1),
        )
        .sort(PREDICATE)
    )


def _syntax_by_sentence(tables: Tables) -> Callable[[int], Syntax]:
    tokens = tables.tokens
    columns = tokens.select(
        "head",
        "relation",
        pl.coalesce("lemma", "form").str.to_lowercase(),
        pl.coalesce("xpos", "upos"),
        "feats",
    )
    lists = [column.to_list() for column in columns]
    starts = tokens["sentence"].search_sorted(pl.int_range(tables.sentences.height + 1, eager=True))
    bounds = starts.to_list()

    @lru_cache(maxsize=1)  # predications come in the order of their sentences
    def syntax(sentence: int) -> Syntax:
        return Syntax(*(each[bounds[sentence] : bounds[sentence + 1]] for each in lists))

    return syntax
