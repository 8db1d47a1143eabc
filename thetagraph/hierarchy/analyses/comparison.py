"""Two corpora's hierarchies side by side, and each scored on the other's data."""

from itertools import product

from thetagraph.errors import NoDataError
from thetagraph.hierarchy.analyses.induction import induce
from thetagraph.hierarchy.limits import Deadline, check_bounds
from thetagraph.hierarchy.results.comparisons import Comparison, SharedPair, Transfer
from thetagraph.hierarchy.results.hierarchies import Hierarchy
from thetagraph.hierarchy.scoring.trial import Trial
from thetagraph.hierarchy.study import Source, Study


def compare(
    one: Study, corpus: Source, ranker: str, resamples: int, seed: int, deadline: Deadline
) -> Comparison:
    check_bounds(resamples=resamples, seed=seed)
    other = one.on(corpus)
    first, second = (induce(study, ranker, None, 0, seed, deadline) for study in (one, other))
    ours, theirs = ({each.role for each in hierarchy.roles} for hierarchy in (first, second))
    if not (shared := ours & theirs):
        raise NoDataError(
            f"{one.name!r} and {other.name!r} share no {one.inventory} role, "
            "so their hierarchies cannot be compared"
        )
    pairs = _shared_pairs(first, second)
    transfers, notes = [], []
    for study, target in product((one, other), repeat=2):
        try:
            trial = Trial.of(study, target.corpus, None, deadline)
        except NoDataError as error:
            notes.append(f"The hierarchy of {study.name} is not scored on {target.name}: {error}.")
            continue
        if trial.held_out:
            marks = trial.training.marks((first.ranker, "random", "upper_bound"), trial.test, seed)
            scores = marks.scores(resamples, seed, deadline)
            transfers.append(Transfer(study.name, target.name, trial.split, *scores))
            notes += trial.training.trainer.caveats()
        else:
            notes.append(f"{target.name} has no held-out split to score its own hierarchy on.")
    return Comparison(
        first=first,
        second=second,
        shared_roles=tuple(sorted(shared)),
        only_first=tuple(sorted(ours - shared)),
        only_second=tuple(sorted(theirs - shared)),
        agreeing=tuple(pair for pair in pairs if pair.order == pair.other_order),
        conflicting=tuple(pair for pair in pairs if pair.order != pair.other_order),
        undecided=len(shared) * (len(shared) - 1) // 2 - len(pairs),
        transfers=tuple(transfers),
        caveats=(*one.caveats(other), *dict.fromkeys(notes)),
    )


def _shared_pairs(first: Hierarchy, second: Hierarchy) -> list[SharedPair]:
    """Best attested first. An order that flattening or a tie-break chose is no finding."""
    grounded = ("observed", "transitive")
    theirs = {frozenset((p.higher, p.lower)): p for p in second.pairs if p.basis in grounded}
    pairs = [
        SharedPair(
            ours.higher,
            ours.lower,
            "tie" if ours.tied else "above",
            ours.basis,
            ours.support,
            "tie" if twin.tied else "above" if twin.higher == ours.higher else "below",
            twin.basis,
            twin.support,
        )
        for ours in first.pairs
        if ours.basis in grounded and (twin := theirs.get(frozenset((ours.higher, ours.lower))))
    ]
    return sorted(pairs, key=lambda pair: -min(pair.support, pair.other_support))
