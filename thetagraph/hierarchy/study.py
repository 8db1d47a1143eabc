"""A corpus seen through one inventory, one scale and one set of restrictions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, TypeVar

from thetagraph.errors import LimitError, NoDataError, NotFoundError
from thetagraph.hierarchy.limits import MAX_ROLES
from thetagraph.hierarchy.results.hierarchies import Setting
from thetagraph.hierarchy.scales import OTHER, Scale, choose_scale, fitting_scales
from thetagraph.queries import roles as queries
from thetagraph.queries.roles import RESTRICTIONS
from thetagraph.schema.engine import GraphReader
from thetagraph.schema.info import SPLITS, CorpusInfo

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.hierarchy.sample import Sample
    from thetagraph.schema.sentence import Sentence

T = TypeVar("T")


class Source(Protocol):
    """What the analyses need of a stored corpus."""

    info: CorpusInfo
    graph: GraphReader

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T: ...

    def table(self, name: str, columns: Sequence[str] | None = None) -> pl.DataFrame: ...

    def sentences(self, numbers: Sequence[int]) -> list[Sentence]: ...


@dataclass(frozen=True)
class Study:
    corpus: Source
    inventory: str
    scale: Scale
    relaxed: tuple[str, ...]
    prior: Study | None = None
    wider: Study | None = None  # one that relaxes more, whose rows spare this one its query

    @classmethod
    def of(
        cls,
        corpus: Source,
        scale: str | None = None,
        inventory: str | None = None,
        relax: Iterable[str] = (),
        prior: Source | None = None,
        *,
        translate: bool = False,
    ) -> Study:
        inventory = choose_inventory(corpus.info, inventory)
        chosen = choose_scale(corpus.info, scale, translate=translate)
        study = cls(corpus, inventory, chosen, choose_relaxed(relax))
        return replace(study, prior=study.on(prior)) if prior else study

    def on(self, other: Source) -> Study:
        """The same choices for another corpus, whose labels may need the scale's counterpart."""
        return Study.of(other, self.scale.name, self.inventory, self.relaxed, translate=True)

    @property
    def name(self) -> str:
        return self.corpus.info.name

    @property
    def training_split(self) -> str:
        """Train; or dev where there is none; or else test, which then cannot be scored."""
        return self.corpus.info.splits[0]

    @property
    def is_default(self) -> bool:
        """Whether the counts in the graph are this study's."""
        return not self.relaxed and (self.scale.name,) == fitting_scales(self.corpus.info)[-1:]

    def setting(self, split: str | None = None) -> Setting:
        return Setting(
            self.name,
            split or self.training_split,
            self.inventory,
            self.scale.name,
            str(self.scale),
            self.relaxed,
            self.prior.name if self.prior else None,
        )

    def caveats(self, *others: Study) -> tuple[str, ...]:
        """Those of every corpus involved, named if there are several."""
        studies = {each.name: each for each in (self, self.prior, *others) if each}
        return tuple(
            f"{name}: {caveat}" if len(studies) > 1 else caveat
            for name, study in studies.items()
            for caveat in (*study.corpus.info.caveats, *study._unused_relations())
        )

    def rows(self) -> pl.DataFrame:
        if self.wider is None:
            return role_arguments(self.corpus, self.inventory, self.relaxed)
        met = self.corpus.remember(
            ("restrictions met", self.inventory),
            lambda: queries.restrictions_met(self.corpus.graph, self.inventory),
        )
        kept = met.filter(True, *(name for name in RESTRICTIONS if name not in self.relaxed))
        return self.wider.rows().join(kept, on="predicate", how="semi", maintain_order="left")

    def sample(self, *splits: str) -> Sample:
        """The predications of these splits, or NoDataError with the reason that there are none."""
        import polars as pl

        from thetagraph.hierarchy.sample import Sample

        for split in splits:
            self.check_split(split)
        sample = Sample(self.rows().filter(pl.col("split").is_in(splits)), self.scale)
        if len(sample.roles) > MAX_ROLES:
            raise LimitError(f"{self.name!r} has more than {MAX_ROLES:,} {self.inventory} roles")
        if sample.pairs.is_empty():
            raise self._why_empty(splits)
        if {self.scale.entry(each) for each in sample.rows["relation"].unique()} == {OTHER}:
            found = Counter(sample.rows["relation"].drop_nulls()).most_common(6)
            raise NoDataError(
                f"no argument in {self.name!r} has a relation that the scale names "
                f"(most common: {', '.join(name for name, _ in found) or 'none'})"
            )
        return sample

    def check_split(self, split: str) -> None:
        if split not in SPLITS:
            raise NotFoundError("split", split, SPLITS)
        if split not in (splits := self.corpus.info.splits):
            raise NoDataError(
                f"{self.name!r} has no {split} split, only {' and '.join(splits)}: "
                "choose another split, or cross-validate",
                option="split",
            )

    def _why_empty(self, splits: Sequence[str]) -> NoDataError:
        groups = queries.predication_groups(self.corpus.graph, self.inventory)
        failures: Counter[str] = Counter()
        for group in groups:
            if group.split in splits:
                failed = [name for name in group.failed if name not in self.relaxed]
                failures[failed[0] if failed else ""] += group.predications
        reasons = ", ".join(
            f"{count:,} fail {name!r} ({RESTRICTIONS[name]})"
            if name
            else f"{count:,} have no two different roles"
            for name, count in sorted(failures.items(), key=lambda item: (-item[1], item[0]))
        )
        problem = f"no usable predication in the {'+'.join(splits)} split of {self.name!r}"
        if not reasons:
            return NoDataError(f"{problem}: it has no predicates")
        return NoDataError(f"{problem}: {reasons}; relax a restriction", option="relax")

    def _unused_relations(self) -> list[str]:
        """A misspelt relation would otherwise change the result in silence."""
        if self.scale.built_in:
            return []
        used = {OTHER, *map(self.scale.entry, self.rows()["relation"].unique())}
        unused = [name for level in self.scale.levels for name in level if name.lower() not in used]
        return [f"No argument has the scale's {', '.join(unused)}."] if unused else []


def role_arguments(corpus: Source, inventory: str, relaxed: tuple[str, ...]) -> pl.DataFrame:
    return corpus.remember(
        ("role arguments", inventory, relaxed),
        lambda: queries.role_arguments(corpus.graph, inventory, relaxed),
    )


def choose_inventory(info: CorpusInfo, inventory: str | None) -> str:
    if not info.inventories:
        raise NoDataError(f"{info.name!r} has no semantic roles; it was loaded from syntax alone")
    if not info.splits:
        raise NoDataError(f"no sentence of {info.name!r} is in a train, dev or test split")
    if inventory is None:
        return info.inventories[0]
    if inventory.lower() not in info.inventories:
        raise NoDataError(
            f"{info.name!r} has no {inventory} roles, only {' and '.join(info.inventories)}: "
            "choose one of those inventories",
            option="inventory",
        )
    return inventory.lower()


def choose_relaxed(relax: Iterable[str]) -> tuple[str, ...]:
    names = [name.lower() for name in ([relax] if isinstance(relax, str) else relax)]
    for name in names:
        if name not in (*RESTRICTIONS, "all"):
            raise NotFoundError("restriction", name, (*RESTRICTIONS, "all"))
    return tuple(name for name in RESTRICTIONS if name in names or "all" in names)
