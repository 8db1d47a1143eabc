"""Options that the commands about hierarchies share. Fields are named as the library's keywords."""

from dataclasses import dataclass
from typing import Annotated

import typer

from thetagraph.cli.options import Inventory
from thetagraph.hierarchy.limits import RESAMPLES, SECONDS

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
Relax = Annotated[
    list[str],
    typer.Option(
        metavar="RESTRICTION",
        default_factory=list,
        show_default=False,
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
Slices = Annotated[int, typer.Option(metavar="N", help="Steps in which a learning curve grows.")]
Shuffles = Annotated[int, typer.Option(metavar="N", help="Random orders that a curve averages.")]
Resamples = Annotated[int, typer.Option(metavar="N", help="Bootstrap resamples; 0 for none.")]
Seed = Annotated[int, typer.Option(metavar="N", help="For all that is drawn at random.")]
Seconds = Annotated[float, typer.Option("--seconds", metavar="SECONDS", help="The time limit.")]


@dataclass(frozen=True, kw_only=True)
class StudyOptions:
    """How the corpus is seen."""

    scale: Scale = None
    inventory: Inventory = None
    relax: Relax


@dataclass(frozen=True)
class RunOptions:
    seed: Seed = 0
    seconds: Seconds = SECONDS


@dataclass(frozen=True)
class BootstrapOptions(RunOptions):
    resamples: Resamples = RESAMPLES


def default_ranker(prior: str | None) -> str:
    return "tiered" if prior else "global"
