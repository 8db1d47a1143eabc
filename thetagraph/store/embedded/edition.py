"""One load of a corpus: a folder that never changes, except that its graph can be rebuilt."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from thetagraph.errors import CorpusChangedError, StoreError
from thetagraph.schema.engine import Parameters, Row
from thetagraph.schema.info import CorpusInfo
from thetagraph.store.base import Derive, Snapshot
from thetagraph.store.embedded.checksums import CHECKSUMS, graph_name
from thetagraph.store.embedded.engine import GraphFile

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.store.parquet import PackedTable


T = TypeVar("T")


class Edition(Snapshot):
    def __init__(
        self, folder: Path, info: CorpusInfo, derive: Derive, is_current: Callable[[], bool]
    ) -> None:
        self.info = info
        self._folder, self._derive, self._is_current = folder, derive, is_current
        self._graph: GraphFile | None = None
        self._opening = threading.Lock()

    def table(self, name: str) -> PackedTable:
        from thetagraph.store import parquet

        path = self._folder / f"{name}.parquet"
        try:
            data = path.read_bytes()
            expected = json.loads((self._folder / CHECKSUMS).read_bytes())[name]
        except (OSError, ValueError, KeyError) as error:
            raise self._failure(error) from error
        if parquet.checksum(data) != expected:
            raise StoreError(f"{path} is damaged; restore it, or load the corpus again")
        return parquet.PackedTable(data)

    def rows(
        self, cypher: str, parameters: Parameters | None = None, *, seconds: float | None = None
    ) -> list[Row]:
        return self._query(lambda graph: graph.rows(cypher, parameters, seconds=seconds))

    def frame(
        self, cypher: str, parameters: Parameters | None = None, *, seconds: float | None = None
    ) -> pl.DataFrame:
        return self._query(lambda graph: graph.frame(cypher, parameters, seconds=seconds))

    def _query(self, ask: Callable[[GraphFile], T]) -> T:
        with self._opening:
            graph = self._graph = self._graph or self._open_graph()
        return ask(graph)

    def _open_graph(self) -> GraphFile:
        with suppress(OSError, StoreError):
            return self._sound_graph()
        from filelock import FileLock

        from thetagraph.store.embedded.new_edition import rebuild_graph

        tables = self.tables()
        try:
            with FileLock(self._folder / "rebuild.lock"):
                with suppress(StoreError):  # another process may have rebuilt it meanwhile
                    return self._sound_graph()
                rebuild_graph(self._folder, self.info, tables, self._derive)
                return self._sound_graph()
        except (OSError, StoreError) as error:
            raise self._failure(error) from error

    def _sound_graph(self) -> GraphFile:
        for path in self._folder.glob("graph-*.lbug"):
            if path.name == graph_name(path):
                memory = 1024 + self.info.tokens // 1_000
                return GraphFile(path, self.info.key, read_only=True, memory_mib=memory)
        raise StoreError(f"{self._folder} has no sound graph")

    def _failure(self, error: Exception) -> Exception:
        if not self._is_current():
            return CorpusChangedError(self.info.name)
        return StoreError(f"cannot read corpus {self.info.name!r}: {error}")
