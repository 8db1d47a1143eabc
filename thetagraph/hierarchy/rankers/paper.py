"""The paper's three rankers, as functions of counts."""

from thetagraph.hierarchy.counts import ABOVE, Counts, Ranking, Rule, outcome
from thetagraph.hierarchy.rankers import bit_graphs, optimum


def local(counts: Counts) -> Ranking:
    return Ranking(counts.mean_ranks)


def pairwise(counts: Counts) -> Rule:
    def rule(first: str, second: str) -> int:
        above, _, below = counts.tally(first, second)
        return outcome(below, above)

    return rule


def pairwise_tiers(counts: Counts) -> Ranking:
    """The nearest that pairwise preferences come to tiers: the roles of a cycle share one."""
    roles, rule = counts.by_mean_rank(), pairwise(counts)
    number = {role: index for index, role in enumerate(roles)}
    edges = [
        (number[higher], number[lower])
        for pair in counts.pairs
        for higher, lower in (pair, pair[::-1])
        if rule(higher, lower) == ABOVE
    ]
    reach = bit_graphs.closure(len(roles), edges)
    below = [
        sum(1 << lower for lower in bit_graphs.members(nodes) if not reach[lower] >> higher & 1)
        for higher, nodes in enumerate(reach)
    ]
    return Ranking(_flatten(roles, below, counts))


def global_(counts: Counts, seconds: float = optimum.SOLVER_SECONDS) -> Ranking:
    found = optimum.solve(counts, seconds)
    return Ranking(
        _flatten(found.roles, found.below, counts), optimal=found.finished, gap=found.gap
    )


def _flatten(roles: list[str], below: list[int], counts: Counts) -> dict[str, float]:
    """As few tiers as the partial order allows.

    Where it leaves a choice, roles that are mostly on top of the scale go up and the rest go down.
    The rule was chosen by cross-validation on training and dev data.
    """
    rising = sum(1 << index for index, role in enumerate(roles) if counts.mean_ranks[role] < 2)
    tiers = enumerate(bit_graphs.layers(below, rising), 1)
    return {roles[index]: tier for tier, layer in tiers for index in bit_graphs.members(layer)}
