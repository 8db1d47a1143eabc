"""What the tree audit takes and gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from thetagraph.audit.findings import Finding, findings_frame
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl

Method = Literal["combined", "high", "wall"]
Variant = Literal["no-dep", "no-pos", "skip", "remove", "insert"]
Tags = Literal["xpos", "upos"]

METHODS: tuple[Method, ...] = get_args(Method)
VARIANTS: tuple[Variant, ...] = get_args(Variant)


@dataclass(frozen=True)
class DraftWord:
    """A word of a sentence that is not stored. `head` counts from 1 and is 0 for a root.

    A word that lacks its head or relation is read as context, but not judged.
    """

    form: str
    head: int | None = None
    relation: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None


@dataclass(frozen=True)
class TreeAudit:
    """The most suspicious attachments of a corpus, worst first."""

    findings: tuple[Finding, ...]
    method: str  # combined, high or wall
    variant: str | None  # of High or Wall; null for the base method
    tags: str  # the part-of-speech column that was compared
    words: int  # how many were scored
    notes: tuple[str, ...]  # what was left out, and why

    def to_frame(self) -> pl.DataFrame:
        return findings_frame(self.findings)


@dataclass(frozen=True)
class Precision:
    """How many of one method's lowest-scoring words are errors."""

    method: str
    variant: str | None
    segment: float  # the share of words taken: 0.01 or 0.05
    precision: float  # the share of errors in the segment
    recall: float  # the segment's share of all errors
    threshold: float  # the highest score in the segment


@dataclass(frozen=True)
class PrecisionTable:
    """Methods measured against gold trees, on the sentences whose words equal gold's."""

    rows: tuple[Precision, ...]
    words: int  # how many were measured
    errors: int  # words with a wrong head or base relation
    tags: str  # the part-of-speech column that was compared
    notes: tuple[str, ...]  # what was left out, and why

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.rows)
