"""A node of the query as Cypher sees it: a variable, its labels and its properties."""

import re
from dataclasses import dataclass

from thetagraph.search.logic import Variable
from thetagraph.search.views import DEPENDENCIES, PHRASES, WORDS, Kinds, View

_OF_THE_TREE = ("parent", "depth", "function_code", "fills_code")
_OF_A_DEPENDENCY_TREE = ("parent", "depth", "preorder", "preorder_end", "first", "last", "arity")
_OF_A_LEAF = {"arity": "0", "words": "1"}
_CORNERS = {"left": "first", "right": "last"}


@dataclass(frozen=True)
class GraphNode:
    name: str
    kinds: Kinds
    view: View

    @classmethod
    def of(cls, variable: Variable, kinds: Kinds, view: View) -> "GraphNode":
        letters = re.sub("[^A-Za-z]", "", variable.name)[:20] or "n"
        return cls(f"{letters}_{variable.number}", kinds, view)

    @property
    def labels(self) -> list[str]:
        return ["Token"] * ("T" in self.kinds) + [str(self.view.label)] * ("NT" in self.kinds)

    @property
    def pattern(self) -> str:
        return f"({self.name}:{'|'.join(self.labels)})"

    def __getitem__(self, name: str) -> str:
        """A property by the name that phrases have for it, and `left` and `right` for the corners
        by which nodes precede one another."""
        of_phrase = f"{self.name}.{_CORNERS.get(name, name)}"
        if self.kinds == PHRASES:
            return of_phrase
        of_word = self._of_word(name)
        if self.kinds == WORDS or of_word == of_phrase:
            return of_word
        return f"coalesce({of_phrase}, {of_word})"

    def in_dependencies(self) -> "GraphNode":
        """For a phrase, its properties are then null."""
        return GraphNode(self.name, WORDS, DEPENDENCIES)

    def _of_word(self, name: str) -> str:
        if self.view == DEPENDENCIES:
            if name == "words":
                return f"({self['preorder_end']} - {self['preorder']} + 1)"
            if name in _OF_A_DEPENDENCY_TREE:
                return f"{self.name}.{self.view.prefix}_{name}"
        if name in _OF_THE_TREE:
            return f"{self.name}.{self.view.prefix}_{name}"
        if name in ("node", "left", "right", "first", "last"):
            return f"{self.name}.position"
        return _OF_A_LEAF.get(name, f"{self.name}.{name}")
