"""Value nodes: the distinct texts of each searchable property, and their codes."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from thetagraph.schema.arrays import Labels
from thetagraph.schema.engine import GraphWriter

_OPTIONAL = ("attributes", "phrase_attributes", "field", "semantics")
_VALUES = {"vocabulary": pl.String, "code": pl.Int32, "text": pl.String, "uses": pl.Int64}


class Vocabularies:
    """Codes count from 0 in the order of the texts, so the words with one prefix are a range."""

    def __init__(self, missing: str) -> None:
        """`missing` is how the corpus's own format writes an absent tag or label."""
        self._missing = missing
        self._values = [pl.DataFrame(schema=_VALUES)]

    def codes(self, name: str, parts: Sequence[Labels]) -> list[pl.Series]:
        """The codes of some columns that share a vocabulary. Threads may ask at once."""
        missing = None if name in _OPTIONAL else self._missing
        texts = [pl.Series(part.names, dtype=pl.String).replace("", missing) for part in parts]
        counts = [np.bincount(part.codes, minlength=len(part.names)) for part in parts]
        values = (
            pl.DataFrame({"text": pl.concat(texts), "uses": np.concatenate(counts)})
            .filter(pl.col("uses") > 0)
            .group_by("text")
            .sum()
            .sort("text", nulls_last=True)
            .with_row_index("code")
            .with_columns(vocabulary=pl.lit(name))
            .select(*_VALUES)
            .cast(pl.Schema(_VALUES))
        )
        self._values.append(values)
        return [
            text.replace_strict(values["text"], values["code"], default=None).gather(part.codes)
            if len(part.codes)
            else pl.Series(dtype=pl.Int32)
            for text, part in zip(texts, parts, strict=True)
        ]

    def write(self, graph: GraphWriter) -> None:
        values = pl.concat(self._values).sort("vocabulary", "code")
        graph.add_nodes("Value", values, indexed=["vocabulary"])
