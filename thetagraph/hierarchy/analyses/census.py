"""How many predications the paper's restrictions keep, and how large the kept data is."""

from __future__ import annotations

from thetagraph.hierarchy.results.census import (
    Restriction,
    Restrictions,
    SplitCount,
    SplitStatistics,
)
from thetagraph.hierarchy.study import Source, role_arguments
from thetagraph.queries.roles import RESTRICTIONS, predication_groups


def restrictions(corpus: Source, inventory: str) -> Restrictions:
    groups = predication_groups(corpus.graph, inventory)
    kept = [
        SplitCount(split, sum(g.predications for g in groups if g.split == split and not g.failed))
        for split in corpus.info.splits
    ]
    return Restrictions(
        inventory=inventory,
        predications=sum(group.predications for group in groups),
        restrictions=tuple(
            Restriction(
                name,
                description,
                left_out=sum(g.predications for g in groups if g.failed[:1] == (name,)),
                failing=sum(g.predications for g in groups if name in g.failed),
            )
            for name, description in RESTRICTIONS.items()
        ),
        kept=sum(each.predications for each in kept),
        kept_by_split=tuple(kept),
    )


def statistics(
    corpus: Source, inventory: str, relaxed: tuple[str, ...]
) -> tuple[SplitStatistics, ...]:
    rows = role_arguments(corpus, inventory, relaxed)
    words = corpus.table("tokens", ["sentence"])["sentence"]

    def of(split: str) -> SplitStatistics:
        part = rows.filter(split=split)
        sentences = part["sentence"].unique().cast(words.dtype)
        tokens = int(words.is_in(sentences.implode()).sum())
        return SplitStatistics(
            split, len(sentences), tokens, part["predicate"].n_unique(), part.height
        )

    return tuple(map(of, corpus.info.splits))
