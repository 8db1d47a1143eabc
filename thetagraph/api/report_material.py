"""Runs the analyses that a report shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from typing import Any

from thetagraph.api.reports import Reports
from thetagraph.errors import NoDataError
from thetagraph.hierarchy.limits import STABILITY_RESAMPLES, check_bounds
from thetagraph.hierarchy.results.comparisons import Comparison
from thetagraph.hierarchy.scales import choose_scale
from thetagraph.hierarchy.study import choose_inventory
from thetagraph.report.material import CorpusMaterial, Material, Options, WorstPair
from thetagraph.schema.info import INVENTORIES
from thetagraph.schema.progress import Progress

_WORST_PAIRS = 10


def gather(
    corpora: Sequence[Reports], options: Options, seconds: float, progress: Progress
) -> Material:
    """A corpus without a hierarchy is an error. Whatever else its data rules out is noted."""
    check_bounds(slices=options.slices, shuffles=options.shuffles, resamples=options.resamples)
    corpora = list({corpus.info.name: corpus for corpus in corpora}.values())
    shared = (name for name in INVENTORIES if all(name in c.info.inventories for c in corpora))
    run = _Run(options, options.inventory or next(shared, None), seconds)
    for corpus in corpora:
        run.settings(corpus)  # fail before the slow part
    parts = []
    for number, corpus in enumerate(corpora):
        progress(f"Analysing {corpus.info.name}", number, len(corpora) + 1)
        parts.append(run.analyse(corpus))
    progress("Comparing", len(corpora), len(corpora) + 1)
    pairs = list(combinations(corpora, 2)) or [(corpora[0], corpora[0])]
    comparisons = [each for pair in pairs for each in run.compare(*pair)]
    return Material(parts, comparisons, options, run.notes)


class _Run:
    def __init__(self, options: Options, inventory: str | None, seconds: float) -> None:
        self._options, self._inventory, self._seconds = options, inventory, seconds
        self._bootstrap: dict[str, Any] = {"resamples": options.resamples, "seed": options.seed}
        self._stability: dict[str, Any] = self._bootstrap | {
            "resamples": min(options.resamples, STABILITY_RESAMPLES)
        }
        self.notes: list[str] = []

    def settings(self, corpus: Reports) -> dict[str, Any]:
        """What every analysis of this corpus is given."""
        return {
            "inventory": choose_inventory(corpus.info, self._inventory),
            "scale": choose_scale(corpus.info, self._options.scale, translate=True).name,
            "relax": self._options.relax,
            "seconds": self._seconds,
        }

    def analyse(self, corpus: Reports) -> CorpusMaterial:
        options, settings, name = self._options, self.settings(corpus), corpus.info.name
        hierarchy = corpus.hierarchy(ranker=options.ranker, **settings, **self._stability)
        rival = "global" if hierarchy.ranker == "tiered" else "tiered"
        evaluations, worst, curve = [], None, None
        with self._noting(f"{name} is missing from table 3 and figure 3"):
            others = {key: value for key, value in settings.items() if key != "scale"}
            evaluations = [
                corpus.evaluate(scale=scale, **others, **self._bootstrap)
                for scale in dict.fromkeys([*corpus.scales(), settings["scale"]])
            ]
            curve = corpus.curve(
                slices=options.slices, shuffles=options.shuffles, seed=options.seed, **settings
            )
        with self._noting(f"{name} has no table of worst pairs"):
            worst = list(self._worst(corpus, settings))
        inventory = settings["inventory"]
        return CorpusMaterial(
            info=corpus.info,
            restrictions=next(r for r in corpus.restrictions() if r.inventory == inventory),
            statistics=corpus.statistics(inventory=inventory, relax=options.relax),
            hierarchy=hierarchy,
            rival=corpus.hierarchy(ranker=rival, **settings),
            evaluations=evaluations,
            worst=worst,
            curve=curve,
        )

    def compare(self, one: Reports, other: Reports) -> Iterator[Comparison]:
        with self._noting(f"{one.info.name} and {other.info.name} are not compared"):
            ranker = self._options.ranker
            yield one.compare(other, ranker=ranker, **self.settings(one), **self._bootstrap)

    def _worst(self, corpus: Reports, settings: dict[str, Any]) -> Iterator[WorstPair]:
        settings = settings | {"ranker": self._options.ranker}
        scored = corpus.pairs(**settings, **self._stability)
        self.notes += [f"{corpus.info.name}: {caveat}" for caveat in scored.caveats]
        for score in [pair for pair in scored.pairs if pair.errors][:_WORST_PAIRS]:
            if self._options.examples:
                (item,) = corpus.misaligned(score.first, score.second, limit=1, **settings).items
                yield WorstPair(score, (item, corpus.sentences([item.number])[0]))
            else:
                yield WorstPair(score, None)

    @contextmanager
    def _noting(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except NoDataError as error:
            self.notes.append(f"{consequence}: {error}.")
