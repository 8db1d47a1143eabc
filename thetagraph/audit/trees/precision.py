"""How many of the lowest-scoring words are real errors: the paper's tables 1 and 2."""

import numpy as np

from thetagraph.audit.trees.audit import Audit
from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.keys import Flags, Floats
from thetagraph.audit.trees.pairing import reannotated
from thetagraph.audit.trees.results import VARIANTS, Precision, PrecisionTable
from thetagraph.errors import NoDataError

SEGMENTS = (0.01, 0.05)


def precision_table(audit: Audit, gold: DependencyForest) -> PrecisionTable:
    """High and Wall in all variants; and the combined method, if that is the audit's."""
    truth = reannotated(audit.forest, gold)
    judged = audit.scored & truth.attached
    if not judged.any():
        raise NoDataError("the gold corpus has no parsed sentence with the same words as ours")
    wrong = audit.forest.differs(truth)[judged]
    runs = [
        (method, variant, scores.values[judged])
        for variant in (None, *VARIANTS)
        for method, scores in audit.daps(variant).items()
    ]
    runs.sort(key=lambda run: run[0])
    if audit.method == "combined":
        runs.append(("combined", None, audit.combined().values[judged]))
    rows = [
        Precision(method, variant, segment, *at_cut(values, wrong, segment))
        for method, variant, values in runs
        for segment in SEGMENTS
    ]
    notes = audit.notes()
    if unpaired := (audit.scored & ~judged).sum():
        notes += (f"words not measured, as gold has no sentence with the same words: {unpaired:,}",)
    return PrecisionTable(tuple(rows), len(wrong), int(wrong.sum()), audit.tags, notes)


def at_cut(scores: Floats, wrong: Flags, segment: float) -> tuple[float, float, float]:
    """Precision, recall and threshold. Words that tie at the cut share the places left pro rata."""
    places = max(int(segment * len(scores)), 1)
    threshold = np.partition(scores, places - 1)[places - 1]
    below, tied = scores < threshold, scores == threshold
    found = wrong[below].sum() + (places - below.sum()) * wrong[tied].mean()
    return float(found / places), float(found / max(wrong.sum(), 1)), float(threshold)
