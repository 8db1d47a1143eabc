"""The trees that a query can run on, and where the graph keeps each of them."""

from dataclasses import dataclass
from typing import Literal

from thetagraph.errors import NoDataError, NotFoundError
from thetagraph.fields.requirements import has_tiger_trees
from thetagraph.schema.info import CorpusInfo

Kind = Literal["T", "NT"]
Kinds = frozenset[Kind]

WORDS: Kinds = frozenset(["T"])
PHRASES: Kinds = frozenset(["NT"])
ANY_KIND = WORDS | PHRASES


@dataclass(frozen=True)
class View:
    name: str
    prefix: str  # of the Token properties that place a word in this tree
    label: str | None  # of its phrases
    edge: str | None  # from parent to child

    @property
    def kinds(self) -> Kinds:
        return ANY_KIND if self.label else WORDS

    @property
    def parents(self) -> Kinds:
        """The nodes that can have children."""
        return PHRASES if self.label else WORDS


DEPENDENCIES = View("dependencies", "dep", None, "DEP")
ORIGINAL = View("original", "original", "Phrase", "CHILD")
PHRASE_VIEWS = (
    ORIGINAL,
    View("enriched", "enriched", "EnrichedPhrase", None),
    View("context-free", "context_free", "ContextFreePhrase", None),
)


def views_of(info: CorpusInfo) -> tuple[View, ...]:
    """The default comes first. The derived trees follow rules about TIGER's labels."""
    if not info.phrases:
        return (DEPENDENCIES,)
    return (*(PHRASE_VIEWS if has_tiger_trees(info) else [ORIGINAL]), DEPENDENCIES)


def choose_view(info: CorpusInfo, name: str | None) -> View:
    views = {view.name: view for view in views_of(info)}
    if name is None:
        return next(iter(views.values()))
    if name in views:
        return views[name]
    if any(name == view.name for view in PHRASE_VIEWS):
        raise NoDataError(f"the {name} view needs TIGER phrases, and {info.name} has none")
    raise NotFoundError("view", name, views)
