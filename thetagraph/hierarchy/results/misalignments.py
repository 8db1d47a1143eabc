"""A ranker's errors, by role pair and one by one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from thetagraph.hierarchy.results.hierarchies import Setting
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class PairScore:
    """A ranker on one role pair. Counts are those of `first` against `second`."""

    first: str
    second: str
    expected: str | None  # above or tie; None for the lexical ranker, which goes by the verb
    accuracy: float
    errors: int
    above: int
    tie: int
    below: int
    train_above: int
    train_tie: int
    train_below: int
    support: int  # the pairs in training
    stability: float | None  # the share of bootstrap resamples that expect the same


@dataclass(frozen=True)
class PairErrors:
    """The paper's tables 6 and 7: each role pair of the scored split, worst first."""

    pairs: tuple[PairScore, ...]
    accuracy: float
    ranker: str
    setting: Setting
    test_corpus: str
    test_split: str
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.pairs)


@dataclass(frozen=True)
class PlacedArgument:
    role: str
    position: int | None  # of its head word
    word: str | None
    label: str | None  # PropBank's
    relation: str | None
    rank: int


@dataclass(frozen=True)
class Misalignment:
    """Two arguments whose syntactic ranks go against the ranker."""

    sentence: str  # the file's own id
    number: int  # for `corpus.sentences` of the scored corpus
    text: str
    position: int  # of the predicate
    lemma: str | None
    roleset: str | None
    first: PlacedArgument
    second: PlacedArgument
    expected: str  # of the first against the second: above, tie or below
    found: str


@dataclass(frozen=True)
class MisalignedPage:
    items: tuple[Misalignment, ...]  # in corpus order
    total: int
    offset: int
    ranker: str
    setting: Setting
    test_corpus: str
    test_split: str
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        """A row an item, with columns such as `first_role` for its two arguments."""
        frame = frame_of(self.items)
        return frame.unnest("first", "second", separator="_") if self.items else frame
