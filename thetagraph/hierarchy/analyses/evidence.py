"""What the evidence says of each role, and of every two roles, in a ranking."""

from collections.abc import Mapping
from itertools import combinations

from thetagraph.hierarchy.counts import Counts, Ranking, RolePair
from thetagraph.hierarchy.rankers import bit_graphs
from thetagraph.hierarchy.results.hierarchies import Ordering
from thetagraph.queries.roles import RankedRole


def ranked_roles(
    ranking: Ranking, counts: Counts, arguments: Mapping[str, int]
) -> tuple[RankedRole, ...]:
    return tuple(
        RankedRole(role, number, counts.mean_ranks.get(role), arguments.get(role, 0))
        for number, tier in enumerate(ranking.tiers(), 1)
        for role in tier
    )


def every_pair(ranking: Ranking) -> list[RolePair]:
    """Every two roles, the higher one first."""
    return list(combinations([role for tier in ranking.tiers() for role in tier], 2))


def orderings(
    ranking: Ranking, counts: Counts, stability: Mapping[RolePair, float]
) -> tuple[Ordering, ...]:
    """For the global ranker, the ordered pairs with a known basis are the ILP's partial order."""
    ranks = ranking.ranks
    number = {role: index for index, role in enumerate(ranks)}
    by_majority, by_either = [], []
    for pair in counts.pairs:
        higher, lower = sorted(pair, key=ranks.__getitem__)
        above, _, below = counts.tally(higher, lower)
        if ranks[higher] < ranks[lower] and above >= max(below, 1):
            by_either.append((number[higher], number[lower]))
            if above > below:
                by_majority.append(by_either[-1])
    transitive = bit_graphs.closure(len(ranks), by_majority)
    with_tie_breaks = bit_graphs.closure(len(ranks), by_either)

    def describe(higher: str, lower: str) -> Ordering:
        above, tie, below = counts.tally(higher, lower)
        tied = ranks[higher] == ranks[lower]
        if (tie > 0 and tie >= max(above, below)) if tied else above > below:
            basis = "observed"
        elif transitive[number[higher]] >> number[lower] & 1:
            basis = "transitive"
        elif with_tie_breaks[number[higher]] >> number[lower] & 1:
            basis = "tie-break"
        else:
            basis = "unknown"
        flattened, support = basis == "unknown" and not tied, above + tie + below
        steady = stability.get((higher, lower))
        return Ordering(higher, lower, tied, basis, flattened, above, tie, below, support, steady)

    return tuple(describe(*pair) for pair in every_pair(ranking))


def objective(pairs: tuple[Ordering, ...]) -> float:
    return round(sum(p.above / p.support for p in pairs if p.above and not p.tied), 10)
