"""The results that a report is written from."""

from collections.abc import Sequence
from dataclasses import dataclass

from thetagraph.hierarchy.results.census import Restrictions, SplitStatistics
from thetagraph.hierarchy.results.comparisons import Comparison
from thetagraph.hierarchy.results.curves import LearningCurve
from thetagraph.hierarchy.results.hierarchies import Hierarchy
from thetagraph.hierarchy.results.misalignments import Misalignment, PairScore
from thetagraph.hierarchy.results.scores import Evaluation
from thetagraph.schema.info import CorpusInfo
from thetagraph.schema.sentence import Sentence


@dataclass(frozen=True)
class Options:
    """Named as those of the command."""

    ranker: str
    scale: str | None
    inventory: str | None
    relax: tuple[str, ...]
    examples: bool
    slices: int
    shuffles: int
    resamples: int
    seed: int


@dataclass(frozen=True)
class WorstPair:
    score: PairScore
    example: tuple[Misalignment, Sentence] | None


@dataclass(frozen=True)
class CorpusMaterial:
    """A corpus without a held-out split has no evaluations and no curve."""

    info: CorpusInfo
    restrictions: Restrictions
    statistics: Sequence[SplitStatistics]
    hierarchy: Hierarchy  # by the report's ranker
    rival: Hierarchy  # the tiered one; or the global one, if the report's ranker is tiered
    evaluations: Sequence[Evaluation]  # one for each scale
    worst: Sequence[WorstPair] | None  # None if nothing could be scored
    curve: LearningCurve | None


@dataclass(frozen=True)
class Material:
    corpora: Sequence[CorpusMaterial]
    comparisons: Sequence[Comparison]
    options: Options
    notes: Sequence[str]  # on what was left out, and why
