"""What the library returns about fields."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl

LABELS = ("KOORD", "LV", "VF", "LK", "MF", "RK", "NF")
CLAUSE_TYPES = ("V1", "V2", "VL", "INF")

Method = Literal["spans", "templates"]


@dataclass(frozen=True)
class Field:
    """A topological field of one clause."""

    sentence: str  # the file's own id
    number: int  # of the sentence in the corpus, from 0
    label: str  # KOORD, LV, VF, LK, MF, RK or NF
    start: int  # its first word, from 1
    end: int  # its last word
    depth: int  # how many fields are around it
    path: str  # their labels and its own, from the outermost, as in NF-LK
    clause: int | None  # from 0 in the sentence; null for a KOORD before a verbless conjunct
    clause_type: str | None  # V1, V2, VL (verb-last) or INF (without a finite verb)
    text: str


@dataclass(frozen=True)
class FieldScore:
    """How many fields of one label a method gets exactly right."""

    part: str  # of the gold file's documents: all, first half or second half
    method: Method
    label: str  # or "all"
    gold: int
    found: int
    correct: int
    precision: float | None  # null if nothing was found
    recall: float | None  # null if the gold file has no such field
    f1: float


@dataclass(frozen=True)
class FieldDifference:
    """A field that only the gold file has, or only the computed spans."""

    sentence: str  # the file's own id
    only_in: Literal["gold", "spans"]
    label: str
    start: int  # its first word, from 1
    end: int  # its last word
    text: str


@dataclass(frozen=True)
class FieldEvaluation:
    """The computed spans and Dipper's templates, scored against labelled sentences."""

    sentences: int
    documents: int
    scores: tuple[FieldScore, ...]
    differences: tuple[FieldDifference, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.scores)
