"""Results as data frames."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl


def frame_of(rows: Iterable[Any]) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame([asdict(row) for row in rows], infer_schema_length=None)
