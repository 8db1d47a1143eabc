"""The check of one sentence that is being annotated."""

from collections.abc import Sequence

import numpy as np

from thetagraph.audit.findings import Finding
from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.pairing import counterparts
from thetagraph.audit.trees.parser.committee import LONGEST_READ
from thetagraph.audit.trees.reference import Reference
from thetagraph.audit.trees.results import DraftWord, Method, Variant
from thetagraph.errors import LimitError, UsageError
from thetagraph.schema.forest import follow
from thetagraph.schema.progress import no_progress

# Below 1, DAPS has found no n-gram of three or more items, and hardly a bigram.
THRESHOLDS: dict[Method, float] = {"combined": 0.5, "high": 1, "wall": 1}


def check_draft(
    words: Sequence[DraftWord],
    reference: Reference,
    method: Method,
    variant: Variant | None,
    threshold: float | None,
) -> tuple[Finding, ...]:
    """A stored sentence with the same words counts as an earlier version, and lends no support."""
    _check_heads(words)
    forest = DependencyForest.of_draft(words)
    if not forest.attached.any():
        return ()
    tags = reference.shared_tags(forest, method)
    left_out = counterparts(forest, reference.forest)
    if method == "combined":
        clues = reference.clues(forest, tags, left_out, np.array([0]), None, no_progress)
        scores = reference.combined(clues, left_out)
    else:
        scores = reference.daps(forest, tags, left_out, variant)[method]
    threshold = THRESHOLDS[method] if threshold is None else threshold
    return scores.findings(forest.attached & (scores.values < threshold))


def _check_heads(words: Sequence[DraftWord]) -> None:
    if not words:
        raise UsageError("the sentence has no words")
    if len(words) > LONGEST_READ:
        raise LimitError(f"the sentence has {len(words):,} words; the limit is {LONGEST_READ:,}")
    for position, word in enumerate(words, 1):
        if word.head == position:
            raise UsageError(f"word {position} is its own head")
        if word.head is not None and not 0 <= word.head <= len(words):
            raise UsageError(f"word {position} has head {word.head}, not one of 0 to {len(words)}")
    ends = follow(np.array([0, *(word.head or 0 for word in words)]))
    if ends.any():
        raise UsageError(f"the heads form a cycle through word {ends[ends > 0].min()}")
