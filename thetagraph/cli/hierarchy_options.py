"""Options that the commands about hierarchies share, and how their results are worded."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from thetagraph.cli.output import Table

if TYPE_CHECKING:
    from thetagraph.api.corpus import Corpus
    from thetagraph.api.library import Library
    from thetagraph.hierarchy.results.hierarchies import Hierarchy, Setting

Scale = Annotated[
    str | None,
    typer.Option(
        "--scale",
        metavar="SCALE",
        help="SE1, SE2, SD1, SD2, or your own: 'nsubj/csubj < obj < iobj < obl'. "
        "Default: SE2 for UD relations, SD2 for TIGER's.",
    ),
]
Ranker = Annotated[
    str, typer.Option("--ranker", metavar="RANKER", help="local, pairwise, global or tiered.")
]
Inventory = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="verbnet, propbank or framenet. Default: the first present."),
]
Relax = Annotated[
    list[str] | None,
    typer.Option(
        metavar="RESTRICTION",
        help="Lift verbal, active, direct, mapped, multiple or all. May be repeated.",
    ),
]
Prior = Annotated[
    str | None,
    typer.Option(
        "--with", metavar="OTHER", help="A larger corpus for the tiered ranker to lean on."
    ),
]
Test = Annotated[
    str | None, typer.Option("--test", metavar="OTHER", help="Score on another corpus.")
]
ScoredSplit = Annotated[
    str | None, typer.Option("--split", metavar="SPLIT", help="The split to score. Default: test.")
]
Between = Annotated[
    tuple[str, str] | None,
    typer.Option(metavar="RANKER RANKER", help="The two rankers of the paired test."),
]
Resamples = Annotated[int, typer.Option(metavar="N", help="Bootstrap resamples; 0 for none.")]
Seed = Annotated[int, typer.Option(metavar="N", help="For all that is drawn at random.")]
Seconds = Annotated[float, typer.Option("--seconds", metavar="SECONDS", help="The time limit.")]


def other(library: Library, name: str | None) -> Corpus | None:
    return None if name is None else library[name]


def table(rows: Iterable[Any], title: str | None = None, *columns: str) -> Table:
    return Table([asdict(row) for row in rows], title, columns)


def describe(setting: Setting) -> str:
    parts = [
        f"{setting.corpus} ({setting.split})",
        f"{setting.inventory} roles",
        f"scale {setting.scale}",
    ]
    if setting.relaxed:
        parts.append(f"relaxed: {'/'.join(setting.relaxed)}")
    if setting.prior:
        parts.append(f"with {setting.prior} as the prior")
    return ", ".join(parts)


def headline(hierarchy: Hierarchy) -> str:
    return (
        f"{describe(hierarchy.setting)}: the {hierarchy.ranker} ranker "
        f"on {hierarchy.predications:,} predications\n{hierarchy}"
    )
