"""Learning curves: the rankers trained on ever more of the shuffled training data."""

from collections.abc import Sequence

import numpy as np

from thetagraph.hierarchy.analyses.annotation_order import CURVE_ORDERS, covering_order
from thetagraph.hierarchy.limits import check_bounds
from thetagraph.hierarchy.rankers.names import PAPER_RANKERS, ROLE_RANKERS, check_ranker
from thetagraph.hierarchy.results.curves import CurveLine, LearningCurve
from thetagraph.hierarchy.sample import Floats, Ints
from thetagraph.hierarchy.scoring.marks import rounded
from thetagraph.hierarchy.scoring.trial import Trial

_SUMMARIES = (np.mean, np.min, np.max)


def learning_curve(
    trial: Trial, rankers: Sequence[str], slices: int, shuffles: int, seed: int
) -> LearningCurve:
    """There are fewer slices than asked for if there are fewer predications."""
    check_bounds(slices=slices, shuffles=shuffles, seed=seed)
    trial.check_held_out()
    default = ROLE_RANKERS if trial.study.prior else PAPER_RANKERS
    names = list(dict.fromkeys(check_ranker(name, ROLE_RANKERS) for name in rankers or default))
    train, random = trial.training.sample, np.random.default_rng(seed)
    sizes = sorted({-(-len(train) * step // slices) for step in range(1, slices + 1)})
    shuffled = (random.permutation(len(train)) for _ in range(shuffles))
    runs = {"random": [_run(trial, names, order, sizes) for order in shuffled]}
    for by in CURVE_ORDERS:
        runs[by] = [_run(trial, names, covering_order(train, by, seed), sizes)]
    return LearningCurve(
        predications=tuple(sizes),
        lines=tuple(
            CurveLine(measure, order, *(_each_slice(how(values, axis=0)) for how in _SUMMARIES))
            for order, results in runs.items()
            for measure, values in zip([*names, "coverage"], np.stack(results, 1), strict=True)
        ),
        shuffles=shuffles,
        setting=trial.study.setting(),
        test_corpus=trial.target.name,
        test_split=trial.split,
        caveats=trial.caveats(),
    )


def _run(trial: Trial, names: Sequence[str], order: Ints, sizes: Sequence[int]) -> Floats:
    """Each ranker's accuracy, then the coverage, after each slice."""
    train, trainer = trial.training.sample, trial.training.trainer.hasty()
    pairs = trial.test.role_pairs
    outcomes = trial.test.tallies().outcomes
    shares = outcomes / outcomes.sum(axis=1, keepdims=True)
    wanted = set(pairs)
    scored = np.array([pair in wanted for pair in train.role_pairs])
    expected, covered = [], []
    for tallies in train.growing(order, sizes):
        expected.append([[rule(*pair) for pair in pairs] for rule in trainer.rules(names, tallies)])
        covered.append(tallies.outcomes[scored].any(axis=1).sum() / len(pairs))
    accuracy = shares[np.arange(len(pairs)), np.array(expected)].mean(axis=2)
    return np.vstack([accuracy.T, covered])


def _each_slice(values: Floats) -> tuple[float, ...]:
    return tuple(map(rounded, values))
