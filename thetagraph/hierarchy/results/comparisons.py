"""Where two corpora's hierarchies agree and conflict."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from thetagraph.hierarchy.results.hierarchies import Hierarchy
from thetagraph.hierarchy.results.scores import RankerScore
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.figures.canvas import Figure


@dataclass(frozen=True)
class SharedPair:
    """Two roles that both corpora's evidence orders or ties. Orders are above, tie or below."""

    first: str
    second: str
    order: str  # of the first role against the second, in the first corpus
    basis: str
    support: int
    other_order: str
    other_basis: str
    other_support: int


@dataclass(frozen=True)
class Transfer:
    """One cell of the paper's table 5."""

    trained_on: str
    tested_on: str
    test_split: str
    score: RankerScore
    random: RankerScore
    upper_bound: RankerScore


@dataclass(frozen=True)
class Comparison:
    first: Hierarchy
    second: Hierarchy
    shared_roles: tuple[str, ...]
    only_first: tuple[str, ...]
    only_second: tuple[str, ...]
    agreeing: tuple[SharedPair, ...] = field(repr=False)
    conflicting: tuple[SharedPair, ...]
    undecided: int  # pairs of shared roles whose order one corpus or both leave unknown
    transfers: tuple[Transfer, ...]  # each hierarchy on each corpus that has data to score it
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.conflicting + self.agreeing)

    def figure(self) -> Figure:
        from thetagraph.figures.comparison import draw_comparison

        left, right = ((each.setting.corpus, each.tiers) for each in (self.first, self.second))
        return draw_comparison(left, right, [(p.first, p.second) for p in self.conflicting])

    def _repr_svg_(self) -> str:
        return self.figure().svg
