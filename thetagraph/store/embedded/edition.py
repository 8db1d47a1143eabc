"""One load of a corpus: a folder that never changes, except that its graph can be rebuilt."""

from __future__ import annotations

import json
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from thetagraph.errors import CorpusChangedError, StoreError
from thetagraph.schema.engine import Parameters, Row
from thetagraph.schema.info import GRAPH_VERSION, CorpusInfo
from thetagraph.schema.progress import Progress, no_progress
from thetagraph.store.base import Derive, Snapshot
from thetagraph.store.embedded.disk import publish, write_whole
from thetagraph.store.embedded.engine import THREADS, GraphFile

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.schema.tables import Tables

T = TypeVar("T")

_CHECKSUMS = "checksums.json"


def write_edition(
    folder: Path, info: CorpusInfo, tables: Tables, derive: Derive, progress: Progress
) -> str:
    """Fill a new folder, and return the digest of its tables."""
    from concurrent.futures import ThreadPoolExecutor

    folder.mkdir(parents=True)
    with ThreadPoolExecutor(1) as meanwhile:
        digest = meanwhile.submit(_write_tables, folder, tables)
        _build_graph(folder, info, tables, derive, progress)
        return digest.result()


def _write_tables(folder: Path, tables: Tables) -> str:
    from thetagraph.store import parquet

    checksums = {}
    for name, data in parquet.packed(tables):
        write_whole(folder / f"{name}.parquet", data)
        checksums[name] = parquet.checksum(data)
    write_whole(folder / _CHECKSUMS, json.dumps(checksums, indent=1).encode())
    return parquet.digest(checksums.values())


def _build_graph(
    folder: Path, info: CorpusInfo, tables: Tables, derive: Derive, progress: Progress
) -> None:
    from thetagraph.store.embedded.writer import GraphFileWriter

    draft = folder / "graph-draft.lbug"
    for stale in folder.glob("graph-*"):
        stale.unlink()
    memory = 32 + 56 * THREADS + info.tokens // 50_000 + (info.phrases + info.predicates) // 1_000
    with closing(GraphFileWriter(draft, info.key, progress, memory_mib=memory)) as graph:
        derive(tables, info, graph)
        graph.finish()
    publish(draft, folder / _graph_name(draft))


def _graph_name(path: Path) -> str:
    """Holds a checksum, because Ladybug may crash on a damaged file, or answer wrongly from it."""
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return f"graph-{GRAPH_VERSION}-{checksum:08x}.lbug"


class Edition(Snapshot):
    def __init__(
        self, folder: Path, info: CorpusInfo, derive: Derive, is_current: Callable[[], bool]
    ) -> None:
        self.info = info
        self._folder, self._derive, self._is_current = folder, derive, is_current
        self._graph: GraphFile | None = None
        self._opening = threading.Lock()

    def table(self, name: str, columns: Sequence[str] | None = None) -> pl.DataFrame:
        from thetagraph.store import parquet

        path = self._folder / f"{name}.parquet"
        try:
            data = path.read_bytes()
            expected = json.loads((self._folder / _CHECKSUMS).read_bytes())[name]
        except (OSError, ValueError, KeyError) as error:
            raise self._failure(error) from error
        if parquet.checksum(data) != expected:
            raise StoreError(f"{path} is damaged; restore it, or load the corpus again")
        return parquet.unpacked(data, columns)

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

        tables = self.tables()
        try:
            with FileLock(self._folder / "rebuild.lock"):
                with suppress(StoreError):  # another process may have rebuilt it meanwhile
                    return self._sound_graph()
                _build_graph(self._folder, self.info, tables, self._derive, no_progress)
                return self._sound_graph()
        except (OSError, StoreError) as error:
            raise self._failure(error) from error

    def _sound_graph(self) -> GraphFile:
        for path in self._folder.glob("graph-*.lbug"):
            if path.name == _graph_name(path):
                memory = 1024 + self.info.tokens // 1_000
                return GraphFile(path, self.info.key, read_only=True, memory_mib=memory)
        raise StoreError(f"{self._folder} has no sound graph")

    def _failure(self, error: Exception) -> Exception:
        if not self._is_current():
            return CorpusChangedError(self.info.name)
        return StoreError(f"cannot read corpus {self.info.name!r}: {error}")
