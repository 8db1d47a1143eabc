"""Writes the folder of one load."""

import json
from contextlib import closing
from pathlib import Path

from thetagraph.schema.info import CorpusInfo
from thetagraph.schema.progress import Progress, no_progress
from thetagraph.schema.tables import Tables
from thetagraph.store import parquet
from thetagraph.store.base import Derive
from thetagraph.store.embedded.checksums import CHECKSUMS, graph_name
from thetagraph.store.embedded.disk import publish, write_whole
from thetagraph.store.embedded.writer import GraphFileWriter

_DRAFT = "graph-draft.lbug"


class NewEdition:
    def __init__(self, folder: Path, info: CorpusInfo, derive: Derive, progress: Progress) -> None:
        folder.mkdir(parents=True)
        self._folder, self._info, self._derive = folder, info, derive
        self._graph = _draft_graph(folder, info, progress)
        self._checksums: dict[str, str] = {}

    def fill(self, tables: Tables) -> None:
        self._derive(tables, self._info, self._graph)
        # Second, because the engine is then at work, and leaves part of a core free.
        for name, data in parquet.packed(tables):
            write_whole(self._folder / f"{name}.parquet", data)
            self._checksums[name] = parquet.checksum(data)
        write_whole(self._folder / CHECKSUMS, json.dumps(self._checksums, indent=1).encode())

    def finish(self) -> str:
        """Wait for the graph, and return the digest of the tables."""
        _publish_graph(self._folder, self._graph)
        return parquet.digest(self._checksums.values())

    def close(self) -> None:
        self._graph.close()


def rebuild_graph(folder: Path, info: CorpusInfo, tables: Tables, derive: Derive) -> None:
    for stale in folder.glob("graph-*"):
        stale.unlink()
    with closing(_draft_graph(folder, info, no_progress)) as graph:
        derive(tables, info, graph)
        _publish_graph(folder, graph)


def _draft_graph(folder: Path, info: CorpusInfo, progress: Progress) -> GraphFileWriter:
    memory = 256 + info.tokens // 25_000 + (info.phrases + info.predicates) // 1_000
    return GraphFileWriter(folder / _DRAFT, info.key, progress, memory_mib=memory)


def _publish_graph(folder: Path, graph: GraphFileWriter) -> None:
    graph.finish()
    publish(folder / _DRAFT, folder / graph_name(folder / _DRAFT))
