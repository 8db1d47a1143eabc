"""The tiered ranker: the one hierarchy with the best expected accuracy, ties included.

A pair seen once says little, so each pair's tally is smoothed towards what its two roles'
syntactic ranks in their other pairs suggest, and towards a larger corpus if one is given.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from thetagraph.hierarchy.counts import ABOVE, BELOW, TIE, Ranking, RolePair
from thetagraph.hierarchy.rankers import weak_orders
from thetagraph.hierarchy.sample import Floats, Ints, Tallies, outcome_of_ranks

# All were chosen by cross-validation on training and dev data, and are the same for every corpus.
# How many observations each kind of expectation is worth:
PROFILE_WEIGHT = 0.6  # the two roles' ranks in their other pairs
AVERAGE_ROLE_WEIGHT = 2.0  # within such a profile, the ranks of the average role
MOST_IN_A_PROFILE = 5.0  # and any one pair, however common
PRIOR_CORPUS_WEIGHT = 8.0  # the same pair in the prior corpus; half of it if never seen there
# A pair seen this often weighs half as much as a common one, since new text may well lack it.
HALF_WEIGHT_AT = 1.0
# Unseen pairs weigh as if seen this often, and the prior corpus's pairs a tenth of their count.
UNSEEN_PAIR_COUNT = 0.006
PRIOR_COUNT_SHARE = 0.1
# Two roles share a tier unless ordering them gains this much of a common pair's weight. With few
# pairs in all it costs less, since a pair unseen in a small corpus may well turn up in new text.
COST_OF_ORDERING = 0.005
HALF_COST_AT = 1500
SURPRISE = 0.05  # the part of every expectation that is spread evenly over the three outcomes

_ACCURACY = np.eye(3)  # what a pair earns, by its outcome and the one expected
_FITTING_ROUNDS = 15
_UNSEEN = ""  # the first role stands for all those that training lacks


@dataclass(frozen=True, eq=False)
class Beliefs:
    """For every two roles, the probability of each outcome and the observations behind it."""

    roles: Sequence[str]
    probabilities: Floats
    support: Floats

    @classmethod
    def of(cls, tallies: Tallies, prior: Beliefs | None = None) -> Beliefs:
        seen = np.flatnonzero(tallies.outcomes.sum(axis=1))
        pairs = [tallies.role_pairs[index] for index in seen.tolist()]
        roles = sorted({_UNSEEN, *(prior.roles if prior else ())}.union(*pairs))
        first, second = _numbers(roles, pairs)
        observed = np.zeros((len(roles), len(roles), 3))
        observed[first, second] = tallies.outcomes[seen]
        observed[second, first] = tallies.outcomes[seen, ::-1]
        support = observed.sum(axis=2)

        expected = _from_profiles(len(roles), first, second, tallies.rank_pairs[seen])
        evidence = observed + PROFILE_WEIGHT * ((1 - SURPRISE) * expected + SURPRISE / 3)
        if prior:
            (place,) = _numbers(prior.roles, [(role,) for role in roles], 1)
            theirs, known = np.ix_(place, place), np.outer(place > 0, place > 0)
            trust = (prior.support[theirs] + known) / (prior.support[theirs] + 2)
            evidence += PRIOR_CORPUS_WEIGHT * trust[:, :, None] * prior.probabilities[theirs]
            support += PRIOR_COUNT_SHARE * prior.support[theirs]
        return cls(roles, evidence / evidence.sum(axis=2, keepdims=True), support)

    def of_pairs(self, pairs: Sequence[RolePair]) -> Floats:
        first, second = _numbers(self.roles, pairs)
        return np.asarray(self.probabilities[first, second])

    def ranking(self, payoff: Floats = _ACCURACY) -> Ranking:
        frequency = np.sqrt(self.support.sum(axis=1) + 1)
        likelihood = np.outer(frequency, frequency) / frequency.mean() ** 2
        count = self.support + UNSEEN_PAIR_COUNT * likelihood
        gains = (self.probabilities @ payoff) * (count / (count + HALF_WEIGHT_AT))[:, :, None]
        size = self.support.sum() / 2
        gains[:, :, TIE] += COST_OF_ORDERING * size / (size + HALF_COST_AT)
        starts = [
            (each[:, :, BELOW] - each[:, :, ABOVE]).sum(axis=1).round(9)
            for each in (self.probabilities, gains)
        ]
        unseen, *levels = weak_orders.best_levels(gains, starts).tolist()
        return Ranking(dict(zip(self.roles[1:], levels, strict=True)), unseen=unseen)


def _numbers(roles: Sequence[str], groups: Iterable[tuple[str, ...]], size: int = 2) -> Ints:
    """The places among `roles` of each group's first role, of its second, and so on."""
    number = {role: index for index, role in enumerate(roles)}
    places = [number.get(role, 0) for group in groups for role in group]
    return np.array(places, dtype=np.int64).reshape(-1, size).T


def _from_profiles(roles: int, first: Ints, second: Ints, rank_pairs: Ints) -> Floats:
    """The outcomes expected of every two roles from each one's taste for each rank.

    Two roles take ranks a and b in proportion to taste[a] * taste[b] * fit[a, b], where `fit`
    learns that a verb has one subject but may have two obliques. Fitted by iterative scaling.
    """
    size = rank_pairs.shape[1]
    # Agent's thousands of pairs must not drown the rare ones, which are what is to be predicted.
    totals = rank_pairs.sum(axis=(1, 2), keepdims=True)
    damped = rank_pairs * MOST_IN_A_PROFILE / (totals + MOST_IN_A_PROFILE)
    support, ranks = np.zeros((roles, roles)), np.zeros((roles, size))
    support[first, second] = support[second, first] = damped.sum(axis=(1, 2))
    np.add.at(ranks, first, damped.sum(axis=2))
    np.add.at(ranks, second, damped.sum(axis=1))
    together = damped.sum(axis=0) + damped.sum(axis=0).T + 0.1

    profiles = _shares(ranks[ranks.any(axis=1)])
    average = _shares(profiles.sum(axis=0) / max(len(profiles), 1) + 0.01)
    taste, fit = np.tile(average, (roles, 1)), np.ones((size, size))
    for _ in range(_FITTING_ROUNDS):
        fit = together / (taste.T @ (support / (taste @ fit @ taste.T)) @ taste + 0.1)
        exposure = (support / (taste @ fit @ taste.T)) @ taste @ fit
        taste = _shares((ranks + AVERAGE_ROLE_WEIGHT * average) / (exposure + AVERAGE_ROLE_WEIGHT))
    parts = fit * outcome_of_ranks(size).transpose(2, 0, 1)
    return _shares((taste @ parts @ taste.T).transpose(1, 2, 0))


def _shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))
