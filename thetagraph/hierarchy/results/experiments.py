"""The results of the experiments that go beyond the paper."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from thetagraph.hierarchy.results.hierarchies import Setting
from thetagraph.hierarchy.results.scores import RankerScore, SplitSizes
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Suggestion:
    """A predication to annotate."""

    sentence: str  # the file's own id
    number: int  # of the sentence in the corpus, from 0
    position: int  # of the predicate
    lemma: str | None
    brings: tuple[str, ...]  # what no earlier one has: role pairs, or a verb with two relations
    covered: int  # how many such things are covered up to here
    text: str


@dataclass(frozen=True)
class AnnotationOrder:
    """Predications in the order that covers new role pairs soonest."""

    suggestions: tuple[Suggestion, ...]
    by: str  # roles, verbs or lexicon
    candidates: int  # the predications that were ordered
    coverable: int  # how many different things they bring in all
    setting: Setting
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.suggestions)


@dataclass(frozen=True)
class ScaleScore:
    """A scale with the hierarchy induced for it, on held-out data. All are macro averages."""

    name: str  # induced, or a built-in scale's
    relations: str  # written out, as `scale` takes it
    objective: float  # pairs that scale and hierarchy order alike, less the pairs they disagree on
    low: float | None  # the 95% bootstrap interval of the objective
    high: float | None
    accuracy: float
    accuracy_low: float | None
    accuracy_high: float | None
    ties: float  # the share of pairs that the scale ties
    training_objective: float


@dataclass(frozen=True)
class InducedScale:
    """A syntactic scale and a thematic hierarchy, induced together."""

    scale: str  # written out, as the option `scale` takes it
    levels: tuple[tuple[str, ...], ...]
    tiers: tuple[tuple[str, ...], ...]
    scores: tuple[ScaleScore, ...]  # the induced scale's, then those of the built-in ones
    setting: Setting
    test_split: str
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.scores)


@dataclass(frozen=True)
class Relaxation:
    """The rankers with one restriction lifted."""

    relaxed: str  # none, a restriction, or all
    predications: SplitSizes
    role_pairs: int  # seen in training
    scores: tuple[RankerScore, ...]  # with the restriction lifted in training and in scoring
    strict_scores: tuple[RankerScore, ...]  # lifted in training only; empty if nothing is strict


@dataclass(frozen=True)
class Relaxations:
    """What each of the paper's restrictions costs and buys."""

    rows: tuple[Relaxation, ...]
    setting: Setting
    test_split: str
    caveats: tuple[str, ...]


@dataclass(frozen=True)
class ParsedScores:
    """The rankers with gold or parsed syntax on each side."""

    trained_on: str
    scored_on: str
    predications: SplitSizes
    scores: tuple[RankerScore, ...]


@dataclass(frozen=True)
class ParserEffect:
    """What a parser's errors do to inducing and to applying a hierarchy."""

    parses: str  # the corpus of parser output
    split: str  # the one whose text it covers
    predications: int  # of that split, which meet the restrictions on the gold trees
    aligned: int  # those whose predicate and arguments were all found among the parser's words
    direct: int  # those whose arguments the parser also attached to the predicate
    arguments_right: float  # the share of aligned arguments with the right head and rank
    rows: tuple[ParsedScores, ...]
    setting: Setting
    caveats: tuple[str, ...]
