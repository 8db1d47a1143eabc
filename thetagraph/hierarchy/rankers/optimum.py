"""The paper's global ranker: the exact optimum of its ILP, made unique.

The ILP picks the partial order that keeps the most preference, the preference for one role over
another being the share of their pairs in which it ranks higher. Ordering a pair never costs
anything, so the optimum is what remains of the majority graph after its cheapest cut.
"""

import time
from dataclasses import dataclass

from thetagraph.hierarchy.counts import Counts
from thetagraph.hierarchy.rankers import bit_graphs
from thetagraph.hierarchy.rankers.bit_graphs import Edge
from thetagraph.hierarchy.rankers.cuts import cheapest_cut

SOLVER_SECONDS = 10.0


@dataclass(frozen=True)
class Optimum:
    """Roles are numbered by mean rank, and `below[i]` has a bit for each role under role `i`."""

    roles: list[str]
    below: list[int]
    finished: bool
    gap: float


def solve(counts: Counts, seconds: float = SOLVER_SECONDS) -> Optimum:
    deadline = time.monotonic() + seconds
    roles = counts.by_mean_rank()
    number = {role: index for index, role in enumerate(roles)}
    weights: dict[Edge, tuple[int, int]] = {}
    evenly_split = []
    for (first, second), (above, tie, below) in sorted(counts.pairs.items()):
        edge = number[first], number[second]
        if above != below:
            weights[edge if above > below else edge[::-1]] = abs(above - below), above + tie + below
        elif above:
            evenly_split.append(sorted(edge))

    reach = bit_graphs.closure(len(roles), weights)
    cuts = [
        cheapest_cut({e: weights[e] for e in sorted(part, key=lambda e: -weights[e][0])}, deadline)
        for part in sorted(bit_graphs.cyclic_parts(reach, weights), key=len)
    ]
    if cuts:
        reach = bit_graphs.closure(
            len(roles), set(weights).difference(*(cut.edges for cut in cuts))
        )

    for higher, lower in evenly_split:  # the objective rewards either order, but not a tie
        if not reach[lower] >> higher & 1:
            reach = bit_graphs.extend(reach, higher, lower)
    finished, gap = all(cut.finished for cut in cuts), sum(cut.gap for cut in cuts)
    return Optimum(roles, reach, finished, gap)
