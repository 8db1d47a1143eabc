"""The matches of a query as a page, a table, or counts by their features."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import polars as pl

from thetagraph.errors import UsageError
from thetagraph.schema.sentence import Sentence
from thetagraph.search.columns import Column, chosen_columns, codes_of, decoded
from thetagraph.search.cypher import column
from thetagraph.search.limits import MAX_PAGE, MAX_ROWS
from thetagraph.search.marking import marked_text, matched_phrases, node_text
from thetagraph.search.query import Query
from thetagraph.search.results import Frequencies, Hit, MatchedNode, MatchGroup, SearchPage

ReadSentences = Callable[[Sequence[int]], list[Sentence]]

_SENTENCES_AT_ONCE = 1000


def page(
    query: Query, read: ReadSentences, offset: int, limit: int, titles: Sequence[str]
) -> SearchPage:
    if not 0 <= limit <= MAX_PAGE:
        raise UsageError(f"a page has 0 to {MAX_PAGE:,} matches")
    if not 0 <= offset <= MAX_ROWS - MAX_PAGE:
        raise UsageError(f"the offset must lie between 0 and {MAX_ROWS - MAX_PAGE:,}")
    columns = chosen_columns(query, titles)
    count = query.count(codes_of(columns))
    hits: tuple[Hit, ...] = ()
    if limit and offset < count.matches:
        hits = tuple(_hits(query, read, query.rows(codes_of(columns), offset, limit), columns))
    named = tuple(each.title for each in columns)
    return SearchPage(
        count.matches, count.sentences, offset, query.view.name, named, hits, count.hints
    )


def table(query: Query, read: ReadSentences, titles: Sequence[str]) -> pl.DataFrame:
    """Without chosen features, each node's words and the marked sentence."""
    columns = chosen_columns(query, titles or [f"{each.name}.text" for each in query.variables])
    rows = query.rows(codes_of(columns))
    from_words = not all(each.feature for each in columns)
    hits = [(h.values, h.marked) for h in _hits(query, read, rows, columns)] if from_words else []
    frame = query.catalog.vocabulary("sent_id").joined.gather(rows["sentence"]).to_frame("sentence")
    for number, each in enumerate(columns):
        if each.feature:
            values = decoded(rows, number, each.feature).list.join(",")
        else:
            values = pl.Series([found[number] for found, _ in hits], dtype=pl.String)
            values = values if each.name == "text" else values.cast(pl.Int64)
        frame = frame.with_columns(values.alias(each.title))
    marked = pl.Series("match", [text for _, text in hits], pl.String)
    return frame if titles else frame.with_columns(marked)


def frequencies(query: Query, read: ReadSentences, titles: Sequence[str]) -> Frequencies:
    """A node with several values of a feature, such as two roles, counts for each."""
    if not titles:
        raise UsageError("name a feature to count the matches by, such as np.cat")
    columns = chosen_columns(query, titles)
    names = [f"value{number}" for number in range(len(columns))]
    if all(each.feature for each in columns):
        rows = query.counts(codes_of(columns))
        hits = []
    else:
        rows = query.rows(codes_of(columns)).with_columns(matches=1)
        hits = [hit.values for hit in _hits(query, read, rows, columns)]
    counts = rows.select("sentence", "matches").with_columns(
        decoded(rows, number, each.feature).alias(names[number])
        if each.feature
        else pl.Series(names[number], [values[number] for values in hits], pl.String)
        for number, each in enumerate(columns)
    )
    for name, each in zip(names, columns, strict=True):
        counts = counts.explode(name) if each.feature else counts
    groups = (
        counts.group_by(names)
        .agg(pl.col("matches").sum(), pl.col("sentence").n_unique())
        .sort("matches", *names, descending=[True] + [False] * len(names), nulls_last=True)
    )
    return Frequencies(
        tuple(each.title for each in columns),
        tuple(MatchGroup(row[:-2], *row[-2:]) for row in groups.rows()),
        query.hints(groups.height),
    )


def _hits(
    query: Query, read: ReadSentences, rows: pl.DataFrame, columns: Sequence[Column]
) -> Iterator[Hit]:
    phrases = matched_phrases(query, rows)
    coded = {
        number: decoded(rows, number, each.feature).list.join(",").to_list()
        for number, each in enumerate(columns)
        if each.feature
    }
    sentences = _sentences(read, rows["sentence"].unique(maintain_order=True).to_list())
    current = -1
    assignments = rows.select("sentence", *map(column, query.variables)).iter_rows()
    for index, (number, *assigned) in enumerate(assignments):
        query.deadline.left()
        if number != current:
            current, (sent_id, words) = number, next(sentences)
        nodes = {}
        for variable, node in zip(query.variables, assigned, strict=True):
            if node is not None:
                category, positions = phrases.get((number, node), (None, (node,)))
                text = node_text(words, positions)
                nodes[variable] = MatchedNode(variable.name, node, category, positions, text)
        values = tuple(
            coded[place][index] if each.feature else _of_words(nodes.get(each.variable), each.name)
            for place, each in enumerate(columns)
        )
        found = tuple(nodes.values())
        yield Hit(sent_id, number, words, marked_text(words, found), found, values)


def _sentences(read: ReadSentences, numbers: list[int]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for start in range(0, len(numbers), _SENTENCES_AT_ONCE):
        for sentence in read(numbers[start : start + _SENTENCES_AT_ONCE]):
            yield sentence.sent_id, tuple(word.shown for word in sentence.words)


def _of_words(node: MatchedNode | None, name: str) -> str | None:
    if node is None or not node.positions:
        return None
    return node.text if name == "text" else str(node.positions[0 if name == "left" else -1])
