"""One batch of TIGER-XML: its elements by name, and where in which file each stands."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from thetagraph.errors import InputError
from thetagraph.loaders.phrases.attributes import json_members, member
from thetagraph.loaders.phrases.pieces import Piece
from thetagraph.loaders.phrases.tags import attributes, split_tags
from thetagraph.schema.arrays import Numbers
from thetagraph.schema.forest import NONE

_name = pl.col("name")


class Markup:
    """`tags` has `row`, `tag`, `name`, and `sentence`, which is null between sentences."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.starts = np.cumsum([0] + [piece.count_tags() for piece in pieces[:-1]])
        tags = split_tags([piece.markup for piece in pieces]).with_row_index("row")
        opens = tags.filter(name="s")
        empty = opens.filter(pl.col("tag").str.contains(r"/>\s*$"))
        sentence = pl.repeat(None, tags.height + 1, dtype=pl.Int32, eager=True)
        sentence.scatter(pl.concat([tags.filter(name="/s"), empty])["row"] + 1, NONE)
        sentence.scatter(opens["row"], np.arange(opens.height))
        self.tags = tags.with_columns(sentence=sentence.head(-1).forward_fill().replace(NONE, None))

    def elements(self, name: str, **columns: str) -> pl.DataFrame:
        """The `row` and `sentence` of each such element in a sentence.

        `columns` names a column for some attributes. The others come as JSON members in `others`.
        """
        return self.read(self.tags.filter(_name == name, pl.col("sentence").is_not_null()), columns)

    @staticmethod
    def read(tags: pl.DataFrame, columns: dict[str, str]) -> pl.DataFrame:
        values: dict[str, pl.Series | None] = dict(attributes(tags["tag"]))
        own = {new: pl.lit(values.pop(old, None), pl.String) for new, old in columns.items()}
        others = [member(key, pl.lit(column)) for key, column in sorted(values.items())]
        return tags.select("row", "sentence").with_columns(**own, others=json_members(others))

    def error(self, row: int, cause: str) -> InputError:
        number = int(np.searchsorted(self.starts, row, side="right")) - 1
        piece = self.pieces[number]
        lines_before = self._lines[row] - self._lines[self.starts[number]]
        return piece.file.error(piece.first_line + int(lines_before), cause)

    @cached_property
    def _lines(self) -> Numbers:
        breaks = self.tags["tag"].str.count_matches("\n", literal=True)
        return breaks.cum_sum().shift(fill_value=0).to_numpy()


def holders(elements: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """For each element, the last of the candidates before it, or nulls. Both are in row order."""
    before = np.searchsorted(candidates["row"].to_numpy(), elements["row"].to_numpy())
    return pl.concat([candidates.clear(1), candidates])[before]
