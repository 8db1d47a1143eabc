"""Where a ranker fails: by role pair, and down to the sentences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from thetagraph.errors import NoDataError, NotFoundError, UsageError
from thetagraph.hierarchy.analyses.induction import check_prior
from thetagraph.hierarchy.counts import BELOW, OUTCOMES, RolePair
from thetagraph.hierarchy.limits import check_bounds
from thetagraph.hierarchy.rankers.names import check_ranker
from thetagraph.hierarchy.results.misalignments import (
    MisalignedPage,
    Misalignment,
    PairErrors,
    PairScore,
    PlacedArgument,
)
from thetagraph.hierarchy.sample import SIDES
from thetagraph.hierarchy.scoring.trial import Trial
from thetagraph.hierarchy.study import Source
from thetagraph.schema.sentence import Sentence


def pair_errors(trial: Trial, ranker: str, resamples: int, seed: int) -> PairErrors:
    ranker = check_ranker(ranker)
    check_prior(trial.study, ranker)
    check_bounds(resamples=resamples, seed=seed)
    test, training = trial.test, trial.training
    marks = training.marks([ranker], test)
    right = np.bincount(marks.groups, marks.right[ranker]).tolist()
    learned, found = training.tallies.counts(), test.tallies().counts()
    rule = None if ranker == "lexical" else training.rule(ranker)
    pairs = [pair[::-1] if rule and rule(*pair) == BELOW else pair for pair in test.role_pairs]
    stability = training.stability(ranker, pairs, resamples, seed) if rule else {}
    scores = [
        PairScore(
            *pair,
            OUTCOMES[rule(*pair)] if rule else None,
            hits / sum(found.tally(*pair)),
            sum(found.tally(*pair)) - round(hits),
            *found.tally(*pair),
            *learned.tally(*pair),
            sum(learned.tally(*pair)),
            stability.get(pair),
        )
        for pair, hits in zip(pairs, right, strict=True)
    ]
    return PairErrors(
        pairs=tuple(sorted(scores, key=lambda score: (score.accuracy, -score.errors))),
        accuracy=marks.accuracy()[ranker],
        ranker=ranker,
        setting=trial.study.setting(),
        test_corpus=trial.target.name,
        test_split=trial.split,
        caveats=trial.caveats(),
    )


@dataclass(frozen=True, eq=False)
class Errors:
    """The pairs whose outcome is not the one `expected`, ready to be paged."""

    wrong: pl.DataFrame
    role_pairs: Sequence[RolePair]  # of the scored split, right or wrong
    roles: Sequence[str]  # of training too
    empty_page: MisalignedPage

    @classmethod
    def of(cls, trial: Trial, ranker: str) -> Errors:
        ranker = check_ranker(ranker)
        check_prior(trial.study, ranker)
        pairs = trial.test.pairs.with_columns(expected=trial.training.predict(ranker, trial.test))
        setting, name = trial.study.setting(), trial.target.name
        return cls(
            pairs.filter(pl.col("expected") != pl.col("outcome")),
            trial.test.role_pairs,
            sorted({*trial.test.roles, *trial.training.sample.roles}),
            MisalignedPage((), 0, 0, ranker, setting, name, trial.split, trial.caveats()),
        )

    def page(self, scored: Source, asked: Sequence[str], offset: int, limit: int) -> MisalignedPage:
        """Those with the roles asked for, of which the first comes first in each item."""
        check_bounds(offset=offset, limit=limit)
        wrong, roles = self.wrong, self._spelled(asked)
        for role in roles:
            wrong = wrong.filter((pl.col("first_role") == role) | (pl.col("second_role") == role))
        rows = wrong.slice(offset, limit)
        numbers = rows["sentence"].unique(maintain_order=True).to_list()
        sentences = dict(zip(numbers, scored.sentences(numbers), strict=True))
        items = tuple(
            _misalignment(row, sentences[row["sentence"]], roles[0] if roles else None)
            for row in rows.iter_rows(named=True)
        )
        return replace(self.empty_page, items=items, total=wrong.height, offset=offset)

    def _spelled(self, asked: Sequence[str]) -> list[str]:
        """The roles as the corpus spells them: `co-agent` finds CoAgent."""

        def key(role: str) -> str:
            return "".join(filter(str.isalnum, role.lower()))

        spellings = {key(role): role for role in self.roles}
        for role in asked:
            if key(role) not in spellings:
                raise NotFoundError("role", role, self.roles if len(self.roles) <= 60 else None)
        roles = [role if role in self.roles else spellings[key(role)] for role in asked]
        if len(roles) > 2 or len(set(roles)) < len(roles):
            raise UsageError("name one role, or two different ones")
        if not any(set(roles) <= set(pair) for pair in self.role_pairs):
            raise NoDataError(
                f"no pair in the {self.empty_page.test_split} split of "
                f"{self.empty_page.test_corpus!r} has {' and '.join(roles)}"
            )
        return roles


def _misalignment(row: dict[str, Any], sentence: Sentence, leading: str | None) -> Misalignment:
    first, second = (
        PlacedArgument(
            role=row[f"{side}_role"],
            position=(head := row[f"{side}_head"]),
            word=sentence.words[head - 1].shown if head else None,
            label=row[f"{side}_label"],
            relation=row[f"{side}_relation"],
            rank=row[f"{side}_rank"],
        )
        for side in SIDES
    )
    names = OUTCOMES
    if second.role == leading if leading else row["expected"] == BELOW:
        first, second, names = second, first, OUTCOMES[::-1]
    return Misalignment(
        sentence=sentence.sent_id,
        number=sentence.number,
        text=sentence.text,
        position=row["position"],
        lemma=row["lemma"],
        roleset=row["roleset"],
        first=first,
        second=second,
        expected=names[row["expected"]],
        found=names[row["outcome"]],
    )
