"""Gathers sentences from the rows of the tables."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from thetagraph.schema.sentence import (
    Argument,
    Edge,
    Phrase,
    Predication,
    RoleLabel,
    Sentence,
    Word,
)
from thetagraph.schema.tables import Tables

_Groups = defaultdict[tuple[int, ...], list[Any]]


def assemble(tables: Tables) -> dict[int, Sentence]:
    """Every sentence, by its number."""

    def grouped(name: str, kind: type, keys: list[str], parts: _Groups | None = None) -> _Groups:
        """A table's rows as objects, by the keys of their owner. `parts` fill their last field."""
        columns = [field.name for field in fields(kind)][: None if parts is None else -1]
        groups: _Groups = defaultdict(list)
        for row in getattr(tables, name)[keys + columns].rows():
            owner, values = row[: len(keys)], row[len(keys) :]
            nested = () if parts is None else (tuple(parts[*owner, values[0]]),)
            groups[owner].append(kind(*values, *nested))
        return groups

    roles = grouped("roles", RoleLabel, ["sentence", "predicate", "argument"])
    arguments = grouped("arguments", Argument, ["sentence", "predicate"], roles)
    layers = (
        grouped("tokens", Word, ["sentence"]),
        grouped("phrases", Phrase, ["sentence"]),
        grouped("edges", Edge, ["sentence"]),
        grouped("predicates", Predication, ["sentence"], arguments),
    )
    names = tables.sentences["sentence", "sent_id", "document", "split"].rows()
    return {row[0]: Sentence(*row, *(tuple(layer[row[:1]]) for layer in layers)) for row in names}
