"""The lexical ranker: what this roleset did with the two roles, backing off to the hierarchy."""

import numpy as np
import polars as pl

from thetagraph.hierarchy.counts import OUTCOMES
from thetagraph.hierarchy.rankers.tiered import Beliefs
from thetagraph.hierarchy.sample import Floats, Ints, Sample

# Contexts from the most general to the most specific. Each is smoothed towards the one before,
# which is worth so many observations. Chosen on training and dev data.
CONTEXTS: tuple[tuple[tuple[str, ...], float], ...] = (
    (("company",), 4.0),
    (("verb_class",), 2.0),
    (("verb_class", "company"), 2.0),
    (("verb",), 1.0),
    (("verb", "company"), 2.0),
)

_ROLES = ("first_role", "second_role")
_LABELS = ("first_label", "second_label")


def predict(train: Sample, test: Sample, beliefs: Beliefs) -> Ints:
    """The most general expectation is the one from which the tiered hierarchy is made."""
    known, asked = train.pairs_in_context, test.pairs_in_context
    chances = beliefs.of_pairs(test.role_pairs)[test.column("pair")]
    # What the two PropBank numbers do under any roles is a second opinion, given half a vote.
    chances = chances * np.sqrt(_tallies(known, asked, [*_LABELS]) + 1)
    chances /= chances.sum(axis=1, keepdims=True)
    for context, weight in CONTEXTS:
        evidence = _tallies(known, asked, [*_ROLES, *context]) + weight * chances
        chances = evidence / evidence.sum(axis=1, keepdims=True)
    return np.asarray(chances.round(9).argmax(axis=1))


def _tallies(known: pl.DataFrame, asked: pl.DataFrame, keys: list[str]) -> Floats:
    counted = known.group_by(keys).agg(
        (pl.col("outcome") == index).sum().alias(name) for index, name in enumerate(OUTCOMES)
    )
    found = asked.select(keys).join(counted, on=keys, how="left", maintain_order="left")
    return found.select(OUTCOMES).fill_null(0).to_numpy().astype(np.float64)
