"""Well-formed XML as a column of tags. Building elements one by one would take most of a load."""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import unescape

import polars as pl

from thetagraph.errors import LimitError

MAX_ATTRIBUTES = 200
HIDDEN_BRACKET = "\x01"  # not allowed in XML, so it can stand for a `<` that opens no tag

_OPAQUE = re.compile(
    rb"<(?:!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)|\?.*?(?:\?>|\Z))", flags=re.DOTALL
)
_VALUE = re.compile(r"""("[^"]*")|'([^']*)'|>.*""", re.DOTALL)
_NAME = re.compile(r"[^\s>]*\s+([^\s=>]+)\s*=\s*")
_REFERENCE = re.compile(r"&#(x?)(\w+);|&\w+;")


def hide_brackets(markup: bytes) -> bytes:
    """The markup with `<` only where a tag or comment opens."""
    hidden = HIDDEN_BRACKET.encode()
    return _OPAQUE.sub(lambda found: b"<" + found[0][1:].replace(b"<", hidden), markup)


def split_tags(markups: Sequence[memoryview]) -> pl.DataFrame:
    """A row for each `<`: the `tag` with its text, and its `name`. Each markup starts with one."""
    tags = pl.read_csv(
        b"".join([b"tag", *markups]),
        schema={"tag": pl.String},
        separator="\x02",
        eol_char="<",
        quote_char=None,
    )
    return tags.with_columns(name=pl.col("tag").str.extract(r"^(?:!--|/?[^ \t\n/>]+)", 0))


def as_written(tag: pl.Expr) -> pl.Expr:
    return "<" + tag.str.replace_all(HIDDEN_BRACKET, "<", literal=True)


def attributes(tags: pl.Series) -> dict[str, pl.Series]:
    """The values of each attribute that one of these start tags has."""
    unusual = tags.str.contains(r"['&]|[\t\n][^>]*>").arg_true()
    requoted = unusual.filter(tags.gather(unusual).str.contains("'", literal=True))
    if regular := [_VALUE.sub(_double_quoted, tag) for tag in tags.gather(requoted)]:
        tags = tags.clone().scatter(requoted, regular)
    parts = tags.str.split('"')
    most = int(parts.list.len().to_numpy().max(initial=0)) // 2
    _check_count(most)
    pieces = pl.DataFrame({str(n): parts.list.get(n, null_on_oob=True) for n in range(2 * most)})

    places: dict[str, list[pl.Expr]] = defaultdict(list)
    for key, value in zip(pieces.columns[::2], pieces.columns[1::2], strict=True):
        spellings = pieces[key].unique().sort()
        for spelling in spellings.drop_nulls():
            if found := _NAME.fullmatch(spelling):
                here = pl.when(pl.col(key) == spelling).then(value)
                places[found[1]].append(pl.col(value) if len(spellings) == 1 else here)
        _check_count(len(places))
    values = {name: pieces.select(pl.coalesce(each)).to_series() for name, each in places.items()}
    return {name: _unescaped(column, unusual) for name, column in values.items()}


def _check_count(count: int) -> None:
    if count > MAX_ATTRIBUTES:
        raise LimitError(f"an XML element may have at most {MAX_ATTRIBUTES} different attributes")


def _double_quoted(found: re.Match[str]) -> str:
    if found[2] is None:
        return found[1] or ">"
    return '"' + found[2].replace('"', "&quot;") + '"'


def _unescaped(values: pl.Series, candidates: pl.Series) -> pl.Series:
    rows = candidates.filter(values.gather(candidates).str.contains(r"[&\t\n]"))
    escaped = values.gather(rows)
    plain = {v: _REFERENCE.sub(_character, re.sub("[\t\n]", " ", v)) for v in escaped.unique()}
    return values.scatter(rows, escaped.replace(plain)) if plain else values


def _character(found: re.Match[str]) -> str:
    return chr(int(found[2], 16 if found[1] else 10)) if found[2] else unescape(found[0])
