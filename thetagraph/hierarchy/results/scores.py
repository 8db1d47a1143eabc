"""Rankers on held-out data. Accuracies are macro averages over role pairs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from thetagraph.hierarchy.results.hierarchies import Setting
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class RankerScore:
    """A ranker's or a bound's accuracy, with 95% bootstrap intervals unless resamples were 0."""

    ranker: str
    accuracy: float
    low: float | None
    high: float | None
    micro: float  # the share of argument pairs
    micro_low: float | None
    micro_high: float | None
    coverage: float  # the share of the scored role pairs that training had


@dataclass(frozen=True)
class Difference:
    """By how much the first ranker's accuracy exceeds the second's on the same pairs."""

    first: str
    second: str
    difference: float
    low: float | None
    high: float | None
    p_value: float | None  # two-sided, from a paired randomisation test


@dataclass(frozen=True)
class SplitSizes:
    train: int
    test: int


@dataclass(frozen=True)
class Evaluation:
    """Every ranker, baseline and bound on held-out predications."""

    predications: SplitSizes
    accuracy: dict[str, float]  # the same as in `scores`, by name
    scores: tuple[RankerScore, ...]
    unseen_rolesets: tuple[RankerScore, ...]  # on the pairs of rolesets that training lacks, if any
    differences: tuple[Difference, ...]
    coverage: float
    role_pairs: int
    argument_pairs: int
    unseen_roleset_pairs: int
    resampled: str  # the unit of the bootstrap: document or sentence
    setting: Setting
    test_corpus: str
    test_split: str
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.scores)


@dataclass(frozen=True)
class CrossValidation:
    """Accuracy averaged over every role pair of every held-out fold."""

    accuracy: dict[str, float]
    scores: tuple[RankerScore, ...]
    differences: tuple[Difference, ...]
    folds: int
    repeats: int
    unit: str  # what is held out whole: document or sentence
    predications: int
    setting: Setting
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.scores)
