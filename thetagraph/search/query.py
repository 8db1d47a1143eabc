"""A query compiled for one corpus, and the statements that it runs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from thetagraph.errors import LimitError, QueryTimeoutError, UsageError
from thetagraph.search.cypher import Pattern, column, compiled
from thetagraph.search.expansion import Expansion
from thetagraph.search.features import Catalog, Feature
from thetagraph.search.limits import MAX_ROWS, Budget, Deadline
from thetagraph.search.logic import Variable, Variables, union
from thetagraph.search.parser import parse_query
from thetagraph.search.results import CypherParameter, CypherStatement, Explanation, MatchCount
from thetagraph.search.scopes import Planner
from thetagraph.search.selection import Selector
from thetagraph.search.syntax import String
from thetagraph.search.templates import read_definitions
from thetagraph.search.views import choose_view

Codes = Mapping[str, tuple[Variable, Feature]]
"""The columns that a statement is to return: each the code of a node's feature."""


class Query:
    """Most queries are one statement, and the engine counts and pages their matches. Otherwise
    each statement hands over its rows, which are united and subtracted here."""

    def __init__(
        self, text: str, catalog: Catalog, templates: str, view: str | None, seconds: float
    ) -> None:
        self.catalog, self.deadline = catalog, Deadline(seconds)
        clauses, term = parse_query(text)
        budget = Budget(self.deadline)
        expansion = Expansion(term, read_definitions(templates).overridden(clauses), budget)
        self.view = choose_view(catalog.info, view or _asked_for(expansion.views))
        conjunctions = list(Planner(budget).plan(expansion.formula, {}))
        if not all(any(node.shown for node in each.nodes) for each in conjunctions):
            raise UsageError(
                "a query, and each of its alternatives, needs a node outside negations; "
                "to find whole sentences, add `& root(#r)`"
            )
        self._shown = frozenset(n for n in union(each.nodes for each in conjunctions) if n.shown)
        self.variables = sorted(self._shown)
        self._keys = ["sentence", *map(column, self.variables)]
        self._selector = Selector(catalog, self.view, self.deadline)
        self._patterns = [p for each in conjunctions if (p := compiled(each, self._selector))]
        alone = len(self._patterns) == 1 and not self._patterns[0].exceptions
        self._only = self._patterns[0] if alone else None
        self._fetched: dict[str, pl.DataFrame] = {}

    def count(self, codes: Codes | None = None) -> MatchCount:
        """With the `codes` that `rows` is going to get, no statement need run twice."""
        if self._only:
            ending = "RETURN count(*) AS matches, count(DISTINCT sentence) AS sentences"
            matches, sentences = self._run(self._only, self._shown, {}, ending).row(0)
        else:
            rows = self._united(codes or {})
            matches, sentences = rows.height, rows["sentence"].n_unique()
        return MatchCount(matches, sentences, self.hints(matches))

    def counts(self, codes: Codes) -> pl.DataFrame:
        """Numbers of `matches`, each for one `sentence` and combination of codes."""
        if not self._only:
            return self._united(codes).with_columns(matches=1)
        keys = ", ".join(["sentence", *_code_columns(self._only, codes)])
        ending = f"RETURN {keys}, count(*) AS matches LIMIT {MAX_ROWS + 1}"
        return _stacked([self._run(self._only, self._shown, codes, ending)], [*codes])

    def rows(self, codes: Codes, offset: int = 0, limit: int | None = None) -> pl.DataFrame:
        """The matches in the corpus's order: `sentence`, each variable's node, and the codes."""
        if not self._only or limit is None:
            return self._united(codes).sort(self._keys, nulls_last=True).slice(offset, limit)
        keys = ", ".join(self._only.columns(self._shown))
        listed = ", ".join([keys, *_code_columns(self._only, codes)])
        ending = f"RETURN {listed} ORDER BY {keys} SKIP {offset} LIMIT {limit}"
        return _stacked([self._run(self._only, self._shown, codes, ending)], [*self._keys, *codes])

    def explain(self) -> Explanation:
        statements: list[CypherStatement] = []
        for pattern in self._patterns:
            statements += self._explained(pattern, self._shown, len(statements) + 1, None)
        return Explanation(self.view.name, tuple(statements), self.hints(len(statements)))

    def hints(self, found: int) -> tuple[str, ...]:
        if found:
            return ()
        if (hints := self._selector.hints()) or self._patterns:
            return tuple(hints)
        return (f"no node of the {self.view.name} view can meet all that is asked of it",)

    def frame(self, cypher: str, parameters: Mapping[str, object]) -> pl.DataFrame:
        """The numbers that a statement returns, within what is left of the time limit."""
        key, seconds = f"{cypher}{parameters}", self.deadline.left()
        if key not in self._fetched:
            try:
                frame = self.catalog.graph.frame(cypher, parameters, seconds=seconds)
            except QueryTimeoutError:
                raise self.deadline.passed() from None
            self._fetched[key] = frame.cast(pl.Int64)
            if sum(each.height for each in self._fetched.values()) > MAX_ROWS:
                raise LimitError(f"the search needs more than {MAX_ROWS:,} rows; narrow the query")
        return self._fetched[key]

    def _united(self, codes: Codes) -> pl.DataFrame:
        frames = [self._without_exceptions(each, self._shown, codes) for each in self._patterns]
        rows = _stacked(frames, [*self._keys, *codes]).select(*self._keys, *codes)
        return rows if self._only else rows.unique(self._keys)

    def _without_exceptions(
        self, pattern: Pattern, wanted: Variables, codes: Codes
    ) -> pl.DataFrame:
        rows = self._run(pattern, _needed(pattern, wanted), codes)
        for exception in pattern.exceptions:
            if rows.height:
                shared = frozenset(pattern.nodes.keys() & exception.nodes.keys())
                keys = list(exception.columns(shared))
                excepted = self._without_exceptions(exception, shared, {})
                rows = rows.join(excepted.select(keys), on=keys, how="anti")
        return rows.select(*pattern.columns(wanted), *_code_columns(pattern, codes))

    def _run(
        self, pattern: Pattern, wanted: Variables, codes: Codes, ending: str = ""
    ) -> pl.DataFrame:
        cypher = pattern.statement(wanted, _code_columns(pattern, codes), ending)
        cypher += "" if ending else f" LIMIT {MAX_ROWS + 1}"
        return self.frame(cypher, pattern.parameters.used_in(cypher))

    def _explained(
        self, pattern: Pattern, wanted: Variables, number: int, subtracted_from: int | None
    ) -> Iterator[CypherStatement]:
        cypher = pattern.statement(_needed(pattern, wanted), {})
        parameters = [
            CypherParameter(name, json.dumps(value), pattern.parameters.meaning(name))
            for name, value in pattern.parameters.used_in(cypher).items()
        ]
        if self.catalog.on_server:
            parameters.append(CypherParameter("corpus", json.dumps(self.catalog.info.key), ""))
        yield CypherStatement(cypher, tuple(parameters), subtracted_from)
        following = number + 1
        for exception in pattern.exceptions:
            for statement in self._explained(
                exception, frozenset(pattern.nodes), following, number
            ):
                following += 1
                yield statement


def _asked_for(views: Sequence[String]) -> str | None:
    for view in views:
        if view.text != views[0].text:
            raise view.place.error(
                f"this asks for the {view.text} view, but another part of the query "
                f"for the {views[0].text} view"
            )
    return views[0].text if views else None


def _needed(pattern: Pattern, wanted: Variables) -> Variables:
    """The wanted nodes, and those by which the exceptions are subtracted."""
    return wanted.union(*(exception.nodes for exception in pattern.exceptions))


def _code_columns(pattern: Pattern, codes: Codes) -> dict[str, str]:
    return {
        name: pattern.nodes[variable][feature.stored]
        for name, (variable, feature) in codes.items()
        if variable in pattern.nodes and pattern.nodes[variable].kinds & feature.kinds
    }


def _stacked(frames: Sequence[pl.DataFrame], columns: Sequence[str]) -> pl.DataFrame:
    """The statements' results in one frame, with nulls in the columns that one lacks."""
    empty = pl.DataFrame(schema=dict.fromkeys(columns, pl.Int64))
    return pl.concat([empty, *frames], how="diagonal")
