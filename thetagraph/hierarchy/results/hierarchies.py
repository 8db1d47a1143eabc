"""A hierarchy, and what it was learned from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from thetagraph.hierarchy.scales import spell
from thetagraph.queries.roles import RankedRole
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.figures.canvas import Figure
    from thetagraph.figures.preferences import PairLink


@dataclass(frozen=True)
class Setting:
    """What a ranker learned from."""

    corpus: str
    split: str
    inventory: str
    scale: str  # its name
    relations: str  # the scale written out
    relaxed: tuple[str, ...]
    prior: str | None  # the corpus that the tiered and lexical rankers leaned on


@dataclass(frozen=True)
class Ordering:
    """Two roles of a hierarchy. The counts are those of `higher` against `lower` in training."""

    higher: str
    lower: str
    tied: bool  # the two share a tier
    basis: str  # observed, transitive, tie-break (an even split decided it) or unknown
    flattened: bool  # the basis is unknown, yet the tiers put one above the other
    above: int
    tie: int
    below: int
    support: int  # the three together
    stability: float | None  # the share of bootstrap resamples that order them the same way


@dataclass(frozen=True)
class Hierarchy:
    """Roles in tiers, most prominent first."""

    tiers: tuple[tuple[str, ...], ...]
    ranker: str
    setting: Setting
    predications: int
    roles: tuple[RankedRole, ...]
    pairs: tuple[Ordering, ...] = field(repr=False)  # every two roles, once
    objective: float  # that of the paper's ILP: the preference that these tiers keep
    optimal: bool | None  # whether it is proved the maximum; None unless the ranker is `global`
    gap: float  # the most by which the maximum may be higher, if the solver ran out of time
    caveats: tuple[str, ...]

    def __str__(self) -> str:
        return spell(self.tiers)

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.pairs)

    def preference_graph(self) -> Any:
        """The paper's figure 2 as a networkx DiGraph. A weight is a cell of its figure 1."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from((each.role, asdict(each)) for each in self.roles)
        for pair in self.pairs:
            wins = {(pair.higher, pair.lower): pair.above, (pair.lower, pair.higher): pair.below}
            for edge, count in wins.items():
                if count:
                    graph.add_edge(*edge, weight=count / pair.support, count=count)
        return graph

    def figure(self, link: Callable[[str], str] | None = None) -> Figure:
        """The tiers as a diagram. `link` gives the URL that a role leads to."""
        from thetagraph.figures.tiers import draw_tiers

        title = f"Thematic hierarchy of {self.setting.corpus}"
        support = {each.role: each.arguments for each in self.roles}
        return draw_tiers(self.tiers, title=title, support=support, link=link)

    def matrix_figure(self, link: PairLink | None = None) -> Figure:
        """The paper's figure 1."""
        from thetagraph.figures.matrix import draw_matrix

        return draw_matrix(self.tiers, self._tallies(), link=link)

    def graph_figure(self, link: PairLink | None = None) -> Figure:
        """The paper's figure 2."""
        from thetagraph.figures.graph import draw_graph

        return draw_graph(self.tiers, self._tallies(), link=link)

    def _tallies(self) -> dict[tuple[str, str], tuple[int, int, int]]:
        return {(p.higher, p.lower): (p.above, p.tie, p.below) for p in self.pairs if p.support}

    def _repr_svg_(self) -> str:
        return self.figure().svg
