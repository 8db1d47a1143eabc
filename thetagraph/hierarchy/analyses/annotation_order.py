"""Which predications to annotate first, so that new role pairs turn up soonest.

`roles` goes by the role pairs themselves, which shows what the best order could gain. `verbs` sees
only what is known before annotation: the lemma and its dependents' relations. `lexicon` orders the
predications that lack roles by the pairs that their rolesets' classes could give.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
import polars as pl

from thetagraph.errors import NoDataError, NotFoundError
from thetagraph.hierarchy.limits import check_bounds
from thetagraph.hierarchy.results.experiments import AnnotationOrder, Suggestion
from thetagraph.hierarchy.sample import Ints, Sample
from thetagraph.hierarchy.study import Study
from thetagraph.schema.columns import PREDICATE

CURVE_ORDERS = ("roles", "verbs")
ORDERS = (*CURVE_ORDERS, "lexicon")

_ROLE_PAIR = pl.format("{}–{}", "first_role", "second_role")


def covering_order(sample: Sample, by: str, seed: int) -> Ints:
    """All of the sample's predications, by their numbers."""
    features = _of_sample(sample, by)["features"].to_list()
    return np.fromiter(_greedily(features, {}, seed), dtype=np.int64)


def annotation_order(study: Study, by: str, top: int, seed: int) -> AnnotationOrder:
    if by not in ORDERS:
        raise NotFoundError("order", by, ORDERS)
    check_bounds(top=top, seed=seed)
    sample = study.sample(study.training_split)
    known: dict[str, int] = {}
    if by == "lexicon":
        known = dict(sample.pairs.select(_ROLE_PAIR).to_series().value_counts().rows())
    candidates = _of_lexicon(study) if by == "lexicon" else _of_sample(sample, by)
    features = candidates["features"].to_list()
    chosen = candidates[list(islice(_greedily(features, known, seed), top))]
    sentences = study.corpus.sentences(chosen["sentence"].to_list())
    suggestions, covered = [], set(known)
    for row, sentence in zip(chosen.iter_rows(named=True), sentences, strict=True):
        brings = tuple(each for each in row["features"] if each not in covered)
        covered.update(brings)
        where = sentence.sent_id, sentence.number, row["position"], row["lemma"]
        suggestions.append(Suggestion(*where, brings, len(covered), sentence.text))
    coverable = len(covered.union(*features))
    return AnnotationOrder(
        tuple(suggestions), by, len(features), coverable, study.setting(), study.caveats()
    )


def _of_sample(sample: Sample, by: str) -> pl.DataFrame:
    relations = pl.concat_list("first_relation", "second_relation").list.sort().list.join("+")
    verb = pl.format("{}: {}", pl.col("lemma").fill_null("?"), relations)
    features = sample.pairs.group_by("predication").agg(
        features=(_ROLE_PAIR if by == "roles" else verb).unique().sort()
    )
    return sample.predications.join(
        features, on="predication", how="left", maintain_order="left"
    ).with_columns(pl.col("features").fill_null([]))


def _of_lexicon(study: Study) -> pl.DataFrame:
    """The training split's predications that only lack a role, with the pairs they might have."""
    table = study.corpus.table
    named = table("roles").filter(inventory=study.inventory)
    core = table("arguments").filter("core")
    lacking = core.join(named, on=[*PREDICATE, "argument"], how="anti")
    flags = [name for name in ("verbal", "active", "direct") if name not in study.relaxed]
    predicates = (
        table("predicates")
        .filter(True, *flags)
        .join(table("sentences").filter(split=study.training_split), on="sentence", how="semi")
        .join(lacking, on=PREDICATE, how="semi")
    )
    possible = (
        predicates.select(*PREDICATE, "roleset")
        .join(core.select(*PREDICATE, "label"), on=PREDICATE)
        .join(table("mappings"), on=["roleset", "label"])
    )
    features = (
        possible.rename({"role": "first_role"})
        .join(possible.rename({"role": "second_role"}), on=[*PREDICATE, "verb_class"])
        .filter(pl.col("first_role") < pl.col("second_role"))
        .group_by(PREDICATE)
        .agg(features=_ROLE_PAIR.unique().sort())
    )
    if study.inventory != "verbnet" or features.is_empty():
        raise NoDataError(
            f"no predication of {study.name!r} both lacks a {study.inventory} role and has "
            "candidate classes in a lexicon: order by roles or by verbs",
            option="by",
        )
    return predicates.join(features, on=PREDICATE).sort(PREDICATE)


def _greedily(
    features: Sequence[Iterable[str]], known: Mapping[str, int], seed: int
) -> Iterator[int]:
    """Next is always what brings the most that is new, or else what has been seen least."""
    seen = Counter(known)
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for item in np.random.default_rng(seed).permutation(len(features)).tolist():
        alike[tuple(features[item])].append(item)

    def urgency(kind: tuple[str, ...]) -> tuple[int, float]:
        return -sum(not seen[each] for each in kind), -sum(1 / (1 + seen[each]) for each in kind)

    queue = [(urgency(kind), lot, kind) for lot, kind in enumerate(alike)]
    heapq.heapify(queue)
    while queue:
        promised, lot, kind = heapq.heappop(queue)
        if promised == urgency(kind):  # urgency only falls, so an up-to-date one is the highest
            yield alike[kind].pop()
            seen.update(kind)
        if alike[kind]:
            heapq.heappush(queue, (urgency(kind), lot, kind))
