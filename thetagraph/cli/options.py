"""Arguments and options that commands of several kinds share."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

import typer

import thetagraph

if TYPE_CHECKING:
    from thetagraph.api.corpus import Corpus
    from thetagraph.api.library import Library

Name = Annotated[str, typer.Argument(metavar="NAME", help="The corpus.", show_default=False)]
Location = Annotated[
    str | None,
    typer.Option(
        "--store",
        metavar="FOLDER|URL",
        help="A folder or a Neo4j URL. Default: THETAGRAPH_STORE, or your data folder.",
    ),
]
Inventory = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="verbnet, propbank or framenet. Default: the first present."),
]
OnlySplit = Annotated[str | None, typer.Option(help="Only train, dev or test.")]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite a corpus of this name.")]


@dataclass(frozen=True)
class Store:
    """The store named after the command or before it. It closes when the command ends."""

    context: typer.Context
    after_command: Location = None

    @property
    def named(self) -> str | None:
        return self.after_command or self.context.find_root().params["store"]

    @cached_property
    def library(self) -> "Library":
        return self.context.with_resource(thetagraph.open(self.named))

    def __getitem__(self, name: str) -> "Corpus":
        return self.library[name]

    def optional(self, name: str | None) -> "Corpus | None":
        return None if name is None else self.library[name]
