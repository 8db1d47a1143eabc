"""Commands for cross-validation, learning curves and the experiments beyond the paper."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from thetagraph.cli import hierarchy_options as shared
from thetagraph.cli.hierarchy_options import describe, other, table
from thetagraph.cli.options import AsCsv, AsJson, Name, Store, open_library
from thetagraph.cli.output import Table, show
from thetagraph.hierarchy.limits import SECONDS
from thetagraph.hierarchy.scales import spell

if TYPE_CHECKING:
    from thetagraph.hierarchy.results.curves import LearningCurve
    from thetagraph.hierarchy.results.scores import RankerScore

commands = typer.Typer()

_SHOWN_PERCENTAGES = (1, 2, 5, 10, 20, 50, 100)


@commands.command()
def cross_validate(
    context: typer.Context,
    name: Name,
    folds: Annotated[int, typer.Option(help="Parts to hold out in turn.")] = 10,
    repeats: Annotated[int, typer.Option(help="Different partitions into folds.")] = 1,
    between: shared.Between = None,
    prior: shared.Prior = None,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    resamples: shared.Resamples = 1000,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Score every ranker on held-out documents of train and dev."""
    library = open_library(context, store)
    found = library[name].cross_validate(
        folds=folds,
        repeats=repeats,
        between=between or (),
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        prior=other(library, prior),
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    title = (
        f"{describe(found.setting)}: {found.predications:,} predications "
        f"in {found.repeats} x {found.folds} folds of {found.unit}s"
    )
    parts = table(found.scores, title), table(found.differences, "Paired tests")
    show(found, *parts, as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def curve(
    context: typer.Context,
    name: Name,
    slices: Annotated[int, typer.Option(help="Steps in which the training data grows.")] = 100,
    shuffles: Annotated[int, typer.Option(help="Random orders to average over.")] = 100,
    ranker: Annotated[
        list[str] | None,
        typer.Option(help="local, pairwise, global or tiered; repeatable. Default: the first 3."),
    ] = None,
    test: shared.Test = None,
    prior: shared.Prior = None,
    split: shared.ScoredSplit = None,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show how accuracy and pair coverage grow with the training data."""
    library = open_library(context, store)
    found = library[name].curve(
        slices=slices,
        shuffles=shuffles,
        rankers=ranker or (),
        test=other(library, test),
        split=split,
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        prior=other(library, prior),
        seed=seed,
        seconds=seconds,
    )
    parts = [table(found.points())] if as_csv else _curve_tables(found)
    title = f"{describe(found.setting)}, scored on {found.test_corpus} ({found.test_split})"
    show(found, title, *parts, as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def annotate_next(
    context: typer.Context,
    name: Name,
    by: Annotated[
        str,
        typer.Option(
            help="roles: by their role pairs. verbs: by lemma and relations alone. "
            "lexicon: those that lack roles, by the pairs that their classes could give."
        ),
    ] = "roles",
    top: Annotated[int, typer.Option(help="Predications to list.")] = 50,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    seed: shared.Seed = 0,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """List predications in the order that covers new role pairs soonest."""
    found = open_library(context, store)[name].annotation_order(
        by=by, top=top, scale=scale, inventory=inventory, relax=relax or (), seed=seed
    )
    title = f"The first of {found.candidates:,} predications; all would cover {found.coverable:,}"
    columns = "sentence", "position", "lemma", "brings", "covered", "text"
    rows = table(found.suggestions, title, *columns)
    show(found, rows, as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def scale(
    context: typer.Context,
    name: Name,
    split: shared.ScoredSplit = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    resamples: shared.Resamples = 1000,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Induce the syntactic scale together with the hierarchy."""
    found = open_library(context, store)[name].induce_scale(
        split=split,
        inventory=inventory,
        relax=relax or (),
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    rows = table(found.scores, f"On the {found.test_split} split")
    text = f"Scale: {found.scale}\nHierarchy: {spell(found.tiers)}"
    show(found, text, rows, as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def relaxations(
    context: typer.Context,
    name: Name,
    split: shared.ScoredSplit = None,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    resamples: shared.Resamples = 1000,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Score the rankers with each of the paper's restrictions lifted."""
    found = open_library(context, store)[name].relaxations(
        split=split,
        scale=scale,
        inventory=inventory,
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    rows = [
        {"relaxed": row.relaxed, "lifted_in": where, "train": row.predications.train}
        | {"scored": (found.rows[0] if where == "training" else row).predications.test}
        | _accuracies(row.strict_scores if where == "training" else row.scores, as_csv)
        for where in ("both", "training")
        for row in found.rows
        if where == "both" or row.strict_scores
    ]
    title = f"{describe(found.setting)}, scored on {found.test_split}"
    show(found, Table(rows, title), as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def parser_effect(
    context: typer.Context,
    name: Name,
    parses: Annotated[str, typer.Argument(help="A corpus of parser output for one split's text.")],
    split: Annotated[str | None, typer.Option(help="The split parsed. Default: test.")] = None,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    resamples: shared.Resamples = 1000,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Measure what a parser's errors do to the rankers."""
    library = open_library(context, store)
    found = library[name].parser_effect(
        library[parses],
        split=split,
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    summary = (
        f"Of {found.predications:,} {found.split} predications, {found.aligned:,} were found in "
        f"{found.parses} and {found.direct:,} kept all their arguments there; "
        f"{found.arguments_right:.1%} of the arguments have the right head and rank."
    )
    rows = [
        {"trained_on": row.trained_on, "scored_on": row.scored_on} | _accuracies(row.scores, as_csv)
        for row in found.rows
    ]
    show(found, summary, Table(rows), as_json=as_json, as_csv=as_csv, caveats=found.caveats)


def _accuracies(scores: Iterable[RankerScore], as_csv: bool) -> dict[str, object]:
    cells: dict[str, object] = {}
    for score in scores:
        name = score.ranker
        if as_csv:
            cells |= {name: score.accuracy, f"{name}_low": score.low, f"{name}_high": score.high}
        else:
            cells[name] = _with_range(score.accuracy, score.low, score.high)
    return cells


def _with_range(value: float, low: float | None, high: float | None) -> str:
    return f"{value:.3f}" if low == high else f"{value:.3f} ({low:.2f}-{high:.2f})"


def _curve_tables(curve: LearningCurve) -> list[Table]:
    """A few slices of each order; JSON and CSV have them all."""
    slices = len(curve.predications)
    shown = sorted({-(-slices * percentage // 100) - 1 for percentage in _SHOWN_PERCENTAGES})
    titles = {
        "random": f"In random order: mean (minimum-maximum) of {curve.shuffles} shuffles",
        "roles": "New role pairs first",
        "verbs": "New verbs and relations first, without seeing the roles",
    }
    return [
        Table(
            [
                {"predications": curve.predications[at]}
                | {
                    line.measure: _with_range(line.mean[at], line.minimum[at], line.maximum[at])
                    for line in curve.lines
                    if line.order == order
                }
                for at in shown
            ],
            title,
        )
        for order, title in titles.items()
    ]
