"""CSV that a spreadsheet opens as text, whatever the corpus says."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    import polars as pl

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[object]], stream: TextIO) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    _write(columns, (map(_cell, row) for row in rows), stream)


def write_frame(frame: pl.DataFrame, stream: TextIO) -> None:
    """As `write_csv`, for a large table of texts, numbers and flags."""
    for name in (name for name, dtype in frame.schema.items() if dtype.to_python() is str):
        texts = frame[name].drop_nulls().unique()
        if guarded := {text: cell for text in texts if (cell := _cell(text)) != text}:
            frame = frame.with_columns(frame[name].replace(guarded))
    _write(frame.columns, frame.iter_rows(buffer_size=10_000), stream)


def _write(columns: Sequence[str], rows: Iterable[Iterable[object]], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(rows)


def _cell(value: object) -> object:
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    # Bare punctuation, such as the lemma `--`, is no formula.
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS) and value.strip("=+-@"):
        return f"'{value}"
    return value
