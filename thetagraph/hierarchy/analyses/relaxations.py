"""What lifting each of the paper's restrictions does to the rankers."""

from dataclasses import replace

from thetagraph.errors import NoDataError
from thetagraph.hierarchy.limits import Deadline, check_bounds
from thetagraph.hierarchy.rankers.names import RANKERS
from thetagraph.hierarchy.results.experiments import Relaxation, Relaxations
from thetagraph.hierarchy.results.scores import SplitSizes
from thetagraph.hierarchy.scoring.trial import Trial
from thetagraph.hierarchy.study import Study
from thetagraph.queries.roles import RESTRICTIONS


def relaxations(
    study: Study, split: str | None, resamples: int, seed: int, deadline: Deadline
) -> Relaxations:
    """A row is left out, with a note, if its restrictions leave nothing to train or score."""
    check_bounds(resamples=resamples, seed=seed)
    widest = Trial.of(replace(study, relaxed=tuple(RESTRICTIONS)), None, split, deadline)
    widest.check_held_out()
    rows, notes, strict = [], [], None
    for name in ("none", *RESTRICTIONS, "all"):
        narrower = replace(study, relaxed=() if name == "none" else (name,), wider=widest.study)
        try:
            trial = widest if name == "all" else Trial.of(narrower, None, split, deadline)
        except NoDataError as error:
            notes.append(f"With {name} relaxed: {error}.")
            continue
        strict = trial.test if name == "none" else strict
        scores, strict_scores = (
            trial.training.marks((*RANKERS, "ceiling"), test).scores(resamples, seed, deadline)
            if test
            else ()
            for test in (trial.test, strict)
        )
        train = trial.training.sample
        sizes = SplitSizes(len(train), len(trial.test))
        rows.append(Relaxation(name, sizes, len(train.role_pairs), scores, strict_scores))
        notes += trial.training.trainer.caveats()
    caveats = (*study.caveats(), *dict.fromkeys(notes))
    return Relaxations(tuple(rows), study.setting(), widest.split, caveats)
