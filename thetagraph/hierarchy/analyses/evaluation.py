"""Rankers scored on held-out data: one test split, or folds of documents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from thetagraph.errors import NoDataError, UsageError
from thetagraph.hierarchy.limits import Deadline, check_bounds
from thetagraph.hierarchy.rankers.names import PAPER_RANKERS, RANKERS, check_ranker
from thetagraph.hierarchy.results.scores import CrossValidation, Evaluation, SplitSizes
from thetagraph.hierarchy.sample import Ints, Sample
from thetagraph.hierarchy.scoring.marks import Marks
from thetagraph.hierarchy.scoring.training import Trainer, Training
from thetagraph.hierarchy.scoring.trial import Trial
from thetagraph.hierarchy.study import Study

SCORED = (*RANKERS, "numbering", "random", "upper_bound", "ceiling")


_RIVALS = (*(("tiered", name) for name in PAPER_RANKERS), ("lexical", "tiered"))


def evaluate(
    trial: Trial, between: Sequence[str], resamples: int, seed: int, deadline: Deadline
) -> Evaluation:
    check_bounds(resamples=resamples, seed=seed)
    rivals = _rivals(between)
    trial.check_held_out()
    train, test = trial.training.sample, trial.test
    marks = trial.training.marks(SCORED, test, seed)
    known = train.rows["roleset"].drop_nulls().unique().implode()
    unseen = test.pairs.select(~pl.col("roleset").is_in(known).fill_null(True))["roleset"]
    on_unseen = (
        marks.only(unseen.to_numpy()).scores(resamples, seed, deadline) if unseen.any() else ()
    )
    return Evaluation(
        predications=SplitSizes(len(train), len(test)),
        accuracy=marks.accuracy(),
        scores=marks.scores(resamples, seed, deadline),
        unseen_rolesets=tuple(s for s in on_unseen if s.ranker not in ("upper_bound", "ceiling")),
        differences=marks.differences(rivals, resamples, seed, deadline),
        coverage=marks.coverage(),
        role_pairs=len(test.role_pairs),
        argument_pairs=test.pairs.height,
        unseen_roleset_pairs=int(unseen.sum()),
        resampled=test.unit,
        setting=trial.study.setting(),
        test_corpus=trial.target.name,
        test_split=trial.split,
        caveats=trial.caveats(),
    )


def cross_validate(
    study: Study,
    folds: int,
    repeats: int,
    between: Sequence[str],
    resamples: int,
    seed: int,
    deadline: Deadline,
) -> CrossValidation:
    """Over train and dev together, so that the test split stays unseen while choices are made."""
    check_bounds(folds=folds, repeats=repeats, resamples=resamples, seed=seed)
    rivals = _rivals(between)
    splits = [split for split in study.corpus.info.splits if split != "test"] or ["test"]
    if study.prior and study.prior.corpus.info.digest == study.corpus.info.digest:
        raise UsageError("a corpus cannot be its own prior: the held-out folds would leak into it")
    sample, trainer = study.sample(*splits), Trainer.of(study, deadline).hasty()
    parts = []
    for train, test, units in held_out_folds(sample, folds, repeats, seed):
        marks = Training(train, trainer).marks(SCORED, test, seed)
        parts.append(
            Marks(marks.right, marks.groups, units[test.column("predication")], marks.seen)
        )
    marks = Marks.pooled(parts)
    return CrossValidation(
        accuracy=marks.accuracy(),
        scores=marks.scores(resamples, seed, deadline),
        differences=marks.differences(rivals, resamples, seed, deadline),
        folds=folds,
        repeats=repeats,
        unit=sample.unit,
        predications=len(sample),
        setting=study.setting("+".join(splits)),
        caveats=study.caveats() + trainer.caveats(),
    )


def held_out_folds(
    sample: Sample, folds: int, repeats: int, seed: int
) -> Iterator[tuple[Sample, Sample, Ints]]:
    """Each training part, its fold, and the unit in the whole sample of the fold's predications."""
    with_pairs = np.unique(sample.units[sample.column("predication")])
    if len(with_pairs) < folds:
        raise NoDataError(
            f"{folds} folds need as many {sample.unit}s with a role pair, "
            f"but there are {len(with_pairs)}: ask for fewer folds"
        )
    random = np.random.default_rng(seed)
    for _ in range(repeats):
        fold_of = np.full(sample.units.max() + 1, -1)
        fold_of[random.permutation(with_pairs)] = np.arange(len(with_pairs)) % folds
        for fold in range(folds):
            held = fold_of[sample.units] == fold
            yield sample.only(~held), sample.only(held), sample.units[held]


def _rivals(between: Sequence[str]) -> Sequence[tuple[str, str]]:
    if not between:
        return _RIVALS
    if len(between) != 2:
        raise UsageError("a paired test compares exactly two rankers")
    return [(check_ranker(between[0]), check_ranker(between[1]))]
