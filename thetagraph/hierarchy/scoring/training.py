"""Every ranker, baseline and bound, trained on one sample and marked on another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from thetagraph.hierarchy.counts import TIE, Counts, RolePair, Rule
from thetagraph.hierarchy.limits import Deadline
from thetagraph.hierarchy.rankers import lexical, paper
from thetagraph.hierarchy.rankers.optimum import SOLVER_SECONDS
from thetagraph.hierarchy.rankers.tiered import Beliefs
from thetagraph.hierarchy.sample import SIDES, Flags, Floats, Ints, Sample, Tallies, ints
from thetagraph.hierarchy.scoring.marks import Marks
from thetagraph.hierarchy.study import Study

RANDOM_HIERARCHIES = 100
UNFINISHED = (
    "The global ranker's solver was stopped before it proved every hierarchy behind these "
    "figures optimal; those are local optima."
)


@dataclass
class Trainer:
    """Trains the rankers that see only two roles, and notes whether every optimum was proved."""

    deadline: Deadline
    prior: Beliefs | None = None
    solver_seconds: float = SOLVER_SECONDS
    unfinished: list[float] = field(default_factory=list)  # gaps; shared with hasty copies

    @classmethod
    def of(cls, study: Study, deadline: Deadline) -> Trainer:
        if study.prior is None:
            return cls(deadline)
        return cls(deadline, Beliefs.of(study.prior.sample(study.prior.training_split).tallies()))

    def hasty(self) -> Trainer:
        """For hundreds of runs: a component too large for the exact search gets no ILP."""
        return Trainer(self.deadline, self.prior, 0.0, self.unfinished)

    def rules(self, names: Iterable[str], tallies: Tallies) -> list[Rule]:
        counts = tallies.counts()
        return [self._rule(name, tallies, counts) for name in names]

    def rule(self, name: str, tallies: Tallies) -> Rule:
        return self._rule(name, tallies, tallies.counts())

    def caveats(self) -> tuple[str, ...]:
        return (UNFINISHED,) if self.unfinished else ()

    def _rule(self, name: str, tallies: Tallies, counts: Counts) -> Rule:
        seconds = min(self.solver_seconds, self.deadline.left())
        if name == "local":
            return paper.local(counts)
        if name == "pairwise":
            return paper.pairwise(counts)
        if name == "tiered":
            return Beliefs.of(tallies, self.prior).ranking()
        ranking = paper.global_(counts, seconds)
        if not ranking.optimal:
            self.unfinished.append(ranking.gap)
        return ranking


@dataclass(frozen=True, eq=False)
class Training:
    sample: Sample
    trainer: Trainer
    _rules: dict[str, Rule] = field(default_factory=dict)

    @cached_property
    def tallies(self) -> Tallies:
        return self.sample.tallies()

    def rule(self, ranker: str) -> Rule:
        if ranker not in self._rules:
            self._rules[ranker] = self.trainer.rule(ranker, self.tallies)
        return self._rules[ranker]

    def predict(self, ranker: str, test: Sample) -> Ints:
        """The outcome expected of each pair of the test sample."""
        if ranker == "lexical":
            return lexical.predict(self.sample, test, Beliefs.of(self.tallies, self.trainer.prior))
        if ranker == "numbering":
            return _by_numbering(test)
        if ranker == "upper_bound":
            return test.predict(self.trainer.rule("global", test.tallies()))
        if ranker == "ceiling":
            return np.asarray(test.tallies().outcomes.argmax(axis=1)[test.column("pair")])
        return test.predict(self.rule(ranker))

    def marks(self, names: Iterable[str], test: Sample, seed: int = 0) -> Marks:
        """`numbering` is left out where the arguments have no PropBank labels."""
        right: dict[str, Flags | Floats] = {}
        for name in names:
            if name == "random":
                right[name] = _right_by_chance(test, seed)
            elif name != "numbering" or not test.rows["label"].is_null().all():
                right[name] = self.predict(name, test) == test.column("outcome")
        return Marks.of(test, right, self.sample)

    def stability(
        self, ranker: str, pairs: Sequence[RolePair], resamples: int, seed: int
    ) -> dict[RolePair, float]:
        """For each pair, the share of bootstrap resamples that expect the same of it."""
        if not resamples:
            return {}
        expected = np.array([self.rule(ranker)(*pair) for pair in pairs])
        same, trainer = np.zeros(len(pairs)), self.trainer.hasty()
        random = np.random.default_rng(seed)
        for _ in range(resamples):
            rule = trainer.rule(ranker, self.sample.resampled(random))
            same += expected == [rule(*pair) for pair in pairs]
        return dict(zip(pairs, (same / resamples).tolist(), strict=True))


def _by_numbering(test: Sample) -> Ints:
    """ARG0 above ARG1 and so on, with modifiers last. It needs no training."""
    first, second = (
        pl.col(f"{side}_label").str.extract(r"ARG(\d)").cast(pl.Int64).fill_null(10)
        for side in SIDES
    )
    return ints(test.pairs.select((first - second).sign() + TIE).to_series())


def _right_by_chance(test: Sample, seed: int) -> Floats:
    """The share of random strict hierarchies that get each pair right."""
    random = np.random.default_rng(seed)
    number = {role: index for index, role in enumerate(test.roles)}
    first, second = np.array([[number[role] for role in pair] for pair in test.role_pairs]).T
    ranks = random.random((RANDOM_HIERARCHIES, len(number)))
    above = (ranks[:, first] < ranks[:, second]).mean(axis=0)
    chances = np.stack([above, np.zeros_like(above), 1 - above], axis=1)
    return np.asarray(chances[test.column("pair"), test.column("outcome")])
