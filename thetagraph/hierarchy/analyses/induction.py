"""A corpus's hierarchy, with the evidence for it."""

from collections.abc import Mapping

from thetagraph.errors import UsageError
from thetagraph.hierarchy.analyses import evidence
from thetagraph.hierarchy.counts import Counts, Ranking, RolePair
from thetagraph.hierarchy.limits import Deadline, check_bounds
from thetagraph.hierarchy.rankers import paper
from thetagraph.hierarchy.rankers.names import PAPER_RANKERS, ROLE_RANKERS, check_ranker
from thetagraph.hierarchy.results.hierarchies import Hierarchy, Ordering
from thetagraph.hierarchy.study import Study
from thetagraph.queries import roles as queries

_CLEAR_MARGIN = 3
_NAMED_PAIRS = 5


def induce(
    study: Study, ranker: str, split: str | None, resamples: int, seed: int, deadline: Deadline
) -> Hierarchy:
    if ranker.lower() == "lexical":
        raise UsageError("the lexical ranker goes by the verb, so it has no one hierarchy to show")
    ranker = check_ranker(ranker, ROLE_RANKERS)
    check_prior(study, ranker)
    check_bounds(resamples=resamples, seed=seed)
    split = split or study.training_split
    if ranker == "global" and study.is_default and not resamples:
        stored = queries.stored_hierarchy(study.corpus.graph, study.inventory)
        if stored and stored.split == split:
            return _from_graph(study, stored)
    return _from_sample(study, ranker, split, resamples, seed, deadline)


def check_prior(study: Study, ranker: str) -> None:
    if study.prior and ranker in PAPER_RANKERS:
        raise UsageError(
            f"the {ranker} ranker takes no prior corpus: use the tiered ranker", option="ranker"
        )


def _from_graph(study: Study, stored: queries.StoredHierarchy) -> Hierarchy:
    pairs = queries.pair_counts(study.corpus.graph, study.inventory, stored.split)
    counts = Counts(pairs, {each.role: each.mean_rank or 0.0 for each in stored.roles})
    tiers = {each.role: each.tier for each in stored.roles}
    ranking = Ranking(tiers, optimal=stored.optimal, gap=stored.gap)
    arguments = {each.role: each.arguments for each in stored.roles}
    return _describe(
        study, "global", stored.split, stored.predications, ranking, counts, arguments, {}, ()
    )


def _from_sample(
    study: Study, ranker: str, split: str, resamples: int, seed: int, deadline: Deadline
) -> Hierarchy:
    from thetagraph.hierarchy.scoring.training import Trainer, Training

    sample = study.sample(split)
    training = Training(sample, Trainer.of(study, deadline))
    counts, rule = training.tallies.counts(), training.rule(ranker)
    ranking = rule if isinstance(rule, Ranking) else paper.pairwise_tiers(counts)
    stability = training.stability(ranker, evidence.every_pair(ranking), resamples, seed)
    arguments = dict(sample.rows["role"].value_counts().rows())
    notes = training.trainer.caveats() if resamples else ()
    return _describe(
        study, ranker, split, len(sample), ranking, counts, arguments, stability, notes
    )


def _describe(
    study: Study,
    ranker: str,
    split: str,
    predications: int,
    ranking: Ranking,
    counts: Counts,
    arguments: Mapping[str, int],
    stability: Mapping[RolePair, float],
    notes: tuple[str, ...],
) -> Hierarchy:
    pairs = evidence.orderings(ranking, counts, stability)
    objective = evidence.objective(pairs)
    if not ranking.optimal:
        notes += (
            f"The solver stopped at its time limit. These tiers reach an objective of "
            f"{objective:.2f}; the optimum is at most {ranking.gap:.2f} "
            f"({ranking.gap / objective:.2%}) higher.",
        )
    notes += _overruled(pairs)
    if ranker == "pairwise":
        notes += ("Pairwise preferences may form cycles; the roles of a cycle share a tier here.",)
    return Hierarchy(
        tiers=ranking.tiers(),
        ranker=ranker,
        setting=study.setting(split),
        predications=predications,
        roles=evidence.ranked_roles(ranking, counts, arguments),
        pairs=pairs,
        objective=objective,
        optimal=ranking.optimal if ranker == "global" else None,
        gap=ranking.gap,
        caveats=study.caveats() + notes,
    )


def _overruled(pairs: tuple[Ordering, ...]) -> tuple[str, ...]:
    """A note on the clear majorities that the tiers reverse, if there are any."""
    against = [p for p in pairs if not p.tied and p.below - p.above >= _CLEAR_MARGIN]
    against.sort(key=lambda pair: pair.above - pair.below)
    named = ", ".join(
        f"{p.lower} outranks {p.higher} {p.below}:{p.above}" for p in against[:_NAMED_PAIRS]
    )
    more = f", and {len(against) - _NAMED_PAIRS} more" if len(against) > _NAMED_PAIRS else ""
    return (f"These tiers go against the counts where {named}{more}.",) if against else ()
