"""The audit of a corpus's trees: which words are scored, against what, and what was left out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thetagraph.audit.trees.combined import Clues
from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.keys import NO_SENTENCE, Flags, Ints
from thetagraph.audit.trees.pairing import counterparts, reannotated
from thetagraph.audit.trees.parser.committee import LONGEST_READ
from thetagraph.audit.trees.reference import Reference, Scores
from thetagraph.audit.trees.results import Method, Tags, TreeAudit, Variant
from thetagraph.errors import NoDataError, UsageError
from thetagraph.schema.progress import Progress, no_progress

_SMALL_REFERENCE = 5000  # words


@dataclass(frozen=True, eq=False)
class Audit:
    forest: DependencyForest
    reference: Reference
    of_itself: bool
    chosen: Flags  # by sentence
    method: Method = "combined"
    second: DependencyForest | None = None
    progress: Progress = no_progress

    def __post_init__(self) -> None:
        forest = self.forest
        if self.second is not None and self.method != "combined":
            raise UsageError("only the combined method weighs a second parse")
        if not self.scored.any():
            raise NoDataError("; ".join(["no word can be audited", *self._skipped()]))
        if self.of_itself and np.ptp(forest.sentence[forest.attached]) == 0:
            raise NoDataError("one sentence cannot be audited against itself; name a reference")
        if (known := self._known_relation[self.scored].mean()) < 0.5:
            raise UsageError(
                f"only {known:.0%} of the words have a relation that the reference knows; "
                "choose a reference with the same labels"
            )
        if self._rival is not None and not self._rival.attached[self.scored].any():
            raise NoDataError("the second parse has no sentence with the same words as ours")

    def run(self, variant: Variant | None, top: int | None) -> TreeAudit:
        scores = self.combined() if self.method == "combined" else self.daps(variant)[self.method]
        findings = scores.findings(self.scored, top)
        words = int(self.scored.sum())
        return TreeAudit(findings, self.method, variant, self.tags, words, self.notes())

    def daps(self, variant: Variant | None) -> dict[Method, Scores]:
        """As in the paper, a reference that was named is counted whole."""
        sentences = len(self.chosen)
        left_out = np.arange(sentences) if self.of_itself else np.full(sentences, NO_SENTENCE)
        return self.reference.daps(self.forest, self.tags, left_out, variant)

    def combined(self) -> Scores:
        return self.reference.combined(self.clues(), self._twins)

    def clues(self) -> Clues:
        sentences = np.unique(self.forest.sentence[self.scored])
        return self.reference.clues(
            self.forest, self.tags, self._twins, sentences, self._rival, self.progress
        )

    @cached_property
    def tags(self) -> Tags:
        return self.reference.shared_tags(self.forest, self.method)

    @cached_property
    def scored(self) -> Flags:
        """By word."""
        return self.forest.attached & (self.chosen & ~self._too_long)[self.forest.sentence]

    def notes(self) -> tuple[str, ...]:
        notes = self._skipped()
        if unknown := (self.scored & ~self._known_relation).sum():
            notes.append(f"words with a relation that the reference lacks: {unknown:,}")
        if self._rival is not None and (alone := (self.scored & ~self._rival.attached).sum()):
            notes.append(f"words that the second parse lacks, scored without it: {alone:,}")
        if (size := self.reference.forest.attached.sum()) < _SMALL_REFERENCE:
            notes.append(f"the reference has only {size:,} words, so expect many false alarms")
        return tuple(notes)

    def _skipped(self) -> list[str]:
        notes = []
        if unattached := (self.chosen[self.forest.sentence] & ~self.forest.attached).sum():
            notes.append(f"words skipped for lack of a head or relation: {unattached:,}")
        if long := (self.chosen & self._too_long).sum():
            notes.append(
                f"sentences skipped for having over {LONGEST_READ:,} words, "
                f"which only High and Wall take: {long:,}"
            )
        return notes

    @cached_property
    def _too_long(self) -> Flags:
        return (self.forest.lengths > LONGEST_READ) & (self.method == "combined")

    @cached_property
    def _known_relation(self) -> Flags:
        return self.forest.base.among(self.reference.forest.base.values())

    @cached_property
    def _twins(self) -> Ints:
        """Each sentence's own copy in the reference, which a parser would know by heart."""
        if self.of_itself:
            return np.arange(len(self.chosen))
        return counterparts(self.forest, self.reference.forest)

    @cached_property
    def _rival(self) -> DependencyForest | None:
        return None if self.second is None else reannotated(self.forest, self.second)
