"""Commands that induce, score and compare hierarchies."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from thetagraph.cli import experiments
from thetagraph.cli import hierarchy_options as shared
from thetagraph.cli.hierarchy_options import describe, headline, other, table
from thetagraph.cli.options import AsCsv, AsJson, Name, Store, open_library
from thetagraph.cli.output import Table, show
from thetagraph.hierarchy.limits import SECONDS
from thetagraph.queries.roles import COOKBOOK, recipe

if TYPE_CHECKING:
    from thetagraph.hierarchy.results.misalignments import MisalignedPage, Misalignment

commands = typer.Typer()
commands.add_typer(experiments.commands)

_STABILITY_RESAMPLES = 200


@commands.command()
def hierarchy(
    context: typer.Context,
    name: Name,
    ranker: Annotated[
        str | None,
        typer.Option(
            help="local, pairwise, global or tiered. Default: global; tiered with --with."
        ),
    ] = None,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    prior: shared.Prior = None,
    split: Annotated[str | None, typer.Option(help="The split to learn from.")] = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Every two roles' basis, support and stability.")
    ] = False,
    resamples: Annotated[
        int | None, typer.Option(help="For stability. Default: 200 with --evidence, or else 0.")
    ] = None,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Induce a corpus's thematic hierarchy."""
    library = open_library(context, store)
    found = library[name].hierarchy(
        ranker=ranker or ("tiered" if prior else "global"),
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        prior=other(library, prior),
        split=split,
        resamples=evidence * _STABILITY_RESAMPLES if resamples is None else resamples,
        seed=seed,
        seconds=seconds,
    )
    rows = table(found.pairs if evidence or resamples else found.roles)
    show(found, headline(found), rows, as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def evaluate(
    context: typer.Context,
    name: Name,
    test: shared.Test = None,
    prior: shared.Prior = None,
    split: shared.ScoredSplit = None,
    between: shared.Between = None,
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
    """Score every ranker and bound on held-out data."""
    library = open_library(context, store)
    found = library[name].evaluate(
        test=other(library, test),
        split=split,
        between=between or (),
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        prior=other(library, prior),
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    parts: list[Table | str] = [
        f"Trained on {describe(found.setting)}: {found.predications.train:,} predications\n"
        f"Scored on {found.test_corpus} ({found.test_split}): {found.predications.test:,} "
        f"predications, {found.argument_pairs:,} pairs of {found.role_pairs:,} kinds",
        table(found.scores, f"Accuracy, with 95% intervals from resampled {found.resampled}s"),
        table(found.differences, "Paired tests"),
    ]
    if found.unseen_rolesets:
        title = f"On the {found.unseen_roleset_pairs:,} pairs of rolesets that training lacks"
        parts.append(table(found.unseen_rolesets, title))
    show(found, *parts, as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def compare(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="A", help="One corpus.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The other.")],
    ranker: shared.Ranker = "global",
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
    """Compare two corpora's hierarchies, and score each on the other."""
    library = open_library(context, store)
    found = library[first].compare(
        library[second],
        ranker=ranker,
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    summary = (
        f"Shared roles: {', '.join(found.shared_roles)}\n"
        f"Of their pairs, {len(found.agreeing)} agree, {len(found.conflicting)} conflict, "
        f"and {found.undecided} lack evidence in one corpus or both."
    )
    accuracy = [
        {
            "trained_on": each.trained_on,
            "tested_on": f"{each.tested_on} ({each.test_split})",
            **{k: getattr(each.score, k) for k in ("accuracy", "low", "high", "micro", "coverage")},
            "random": each.random.accuracy,
            "upper_bound": each.upper_bound.accuracy,
        }
        for each in found.transfers
    ]
    pairs = found.conflicting + found.agreeing if as_csv else found.conflicting
    show(
        found,
        headline(found.first),
        headline(found.second),
        summary,
        table(pairs, f"Conflicts (other: {second})"),
        Table(accuracy, "Accuracy"),
        as_json=as_json,
        as_csv=as_csv,
        caveats=found.caveats,
    )


@commands.command()
def pairs(
    context: typer.Context,
    name: Name,
    roles: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ROLE [ROLE]]", help="List these roles' misaligned sentences."),
    ] = None,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="List the misaligned sentences of all roles.")
    ] = False,
    offset: Annotated[int, typer.Option(help="Sentences to skip.")] = 0,
    limit: Annotated[int, typer.Option(help="Sentences to list.")] = 20,
    ranker: Annotated[
        str | None,
        typer.Option(help="local, pairwise, global, tiered or lexical. Default: as `hierarchy`."),
    ] = None,
    test: shared.Test = None,
    prior: shared.Prior = None,
    split: shared.ScoredSplit = None,
    scale: shared.Scale = None,
    inventory: shared.Inventory = None,
    relax: shared.Relax = None,
    resamples: shared.Resamples = _STABILITY_RESAMPLES,
    seed: shared.Seed = 0,
    seconds: shared.Seconds = SECONDS,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Show a ranker's errors by role pair, or the sentences behind them."""
    library = open_library(context, store)
    corpus, scored, larger = library[name], other(library, test), other(library, prior)
    ranker = ranker or ("tiered" if prior else "global")
    if roles or sentences:
        page = corpus.misaligned(
            *roles or (),
            offset=offset,
            limit=limit,
            ranker=ranker,
            test=scored,
            split=split,
            scale=scale,
            inventory=inventory,
            relax=relax or (),
            prior=larger,
            seconds=seconds,
        )
        rows = Table([_row(item) for item in page.items], _page_title(page))
        show(page, rows, as_json=as_json, as_csv=as_csv, caveats=page.caveats)
        return
    found = corpus.pairs(
        ranker=ranker,
        test=scored,
        split=split,
        scale=scale,
        inventory=inventory,
        relax=relax or (),
        prior=larger,
        resamples=resamples,
        seed=seed,
        seconds=seconds,
    )
    title = (
        f"The {found.ranker} ranker of {describe(found.setting)}, "
        f"on {found.test_corpus} ({found.test_split}): accuracy {found.accuracy:.3f}"
    )
    show(found, table(found.pairs, title), as_json=as_json, as_csv=as_csv, caveats=found.caveats)


@commands.command()
def query(
    context: typer.Context,
    name: Name,
    query: Annotated[str, typer.Argument(help=f"One of {', '.join(COOKBOOK)}.")],
    text: Annotated[bool, typer.Option("--text", help="Print its Cypher instead.")] = False,
    split: shared.ScoredSplit = None,
    inventory: shared.Inventory = None,
    store: Store = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Run a ready-made Cypher query about the default hierarchy."""
    if text:
        print(recipe(query), end="")
        return
    corpus = open_library(context, store)[name]
    rows = corpus.query(query, inventory=inventory, split=split)
    show(rows, Table(rows), as_json=as_json, as_csv=as_csv, caveats=corpus.info.caveats)


def _page_title(page: MisalignedPage) -> str:
    where = f"in {page.test_corpus} ({page.test_split}) under the {page.ranker} ranker"
    if not page.total:
        return f"No such pair is misaligned {where}"
    if not page.items:
        return f"{page.total:,} misaligned pairs {where}; none from number {page.offset + 1:,} on"
    last = page.offset + len(page.items)
    return f"Misaligned pairs {page.offset + 1:,} to {last:,} of {page.total:,} {where}"


def _row(item: Misalignment) -> dict[str, object]:
    first, second = (
        "{role}: {word} ({relation})".format_map(asdict(each)) for each in (item.first, item.second)
    )
    return {
        "sentence": item.sentence,
        "predicate": item.roleset or item.lemma,
        "first": first,
        "second": second,
        "expected": item.expected,
        "found": item.found,
        "text": item.text,
    }
