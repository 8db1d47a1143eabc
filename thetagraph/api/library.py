"""The corpora of one store."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cachetools import LRUCache

from thetagraph.api.base import cache_root
from thetagraph.api.corpus import Corpus
from thetagraph.errors import NameInUseError, UsageError
from thetagraph.loaders.log import LoadLog
from thetagraph.schema.engine import GraphWriter
from thetagraph.schema.info import CorpusInfo
from thetagraph.schema.progress import Progress, no_progress
from thetagraph.store import open_store
from thetagraph.store.base import Fill, check_corpus_name

if TYPE_CHECKING:
    from thetagraph.schema.tables import Tables

PathLike = str | os.PathLike[str]

_OPEN_CORPORA = 32
_SAMPLES = ("sample-en", "sample-de", "sample-tiger")


@dataclass(frozen=True)
class LoadReport:
    """What a load read and left out. `corpus.restrictions()` counts the usable predications."""

    corpus: Corpus
    counts: dict[str, int]
    skipped: tuple[str, ...]  # each as file:line: cause


class Library:
    """Get one from `thetagraph.open`. Threads may share it."""

    def __init__(self, store: PathLike | None = None) -> None:
        self._store = open_store(store, _build_graph)
        self._open: LRUCache[str, Corpus] = LRUCache(_OPEN_CORPORA)
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<Library at {self.location}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __contains__(self, name: str) -> bool:
        return self._store.find(name) is not None

    def __getitem__(self, name: str) -> Corpus:
        """The corpus as it is now. It stays the same object until it is replaced."""
        info = self._store.find(name)
        with self._lock:
            corpus = self._open.pop(name, None)
            if info is not None:
                if corpus is None or corpus.info != info:
                    corpus = Corpus(self._store.open(info))
                self._open[name] = corpus
                return corpus
        raise self._store.unknown(name)

    @property
    def location(self) -> str:
        """The store's folder or URL, without any password."""
        return self._store.location

    def corpora(self) -> list[CorpusInfo]:
        return self._store.corpora()

    def load(
        self,
        name: str,
        *paths: PathLike,
        language: str | None = None,
        format: str | None = None,
        split: str | None = None,
        mappings: Sequence[PathLike] = (),
        replace: bool = False,
        skip_bad: bool = False,
        progress: Progress = no_progress,
    ) -> LoadReport:
        """Read files or folders as one corpus. If anything fails, the store stays as it was."""
        from thetagraph.loaders.language import guess_language
        from thetagraph.loaders.load import read_corpus

        self._check_name(name, replace)
        log = LoadLog(skip_bad, progress)
        tables = read_corpus(
            [Path(path).expanduser() for path in paths],
            format=format and format.lower(),
            split=split and split.lower(),
            mappings=[Path(path).expanduser() for path in mappings],
            log=log,
        )
        language = language.lower() if language else guess_language(tables)
        info = tables.describe(name, language, log.caveats)
        with self._writing(info, replace, progress) as fill:
            fill(tables)
            del tables  # a third of the peak memory, were it kept until the engine is done
        return LoadReport(self[name], dict(log.counts), tuple(map(str, log.skipped)))

    def fetch(
        self,
        source: str,
        *,
        name: str | None = None,
        from_dir: PathLike | None = None,
        mappings: Sequence[PathLike] = (),
        replace: bool = False,
        announce: Callable[[str], None] = print,
        progress: Progress = no_progress,
    ) -> LoadReport:
        """Download and load a public corpus, after announcing its licences.

        `from_dir` holds the same files already; `mappings` stand in for its usual lexicons.
        """
        from thetagraph.loaders.fetch import fetch_files

        self._check_name(name or source, replace)
        files = fetch_files(
            source,
            from_dir=None if from_dir is None else Path(from_dir).expanduser(),
            cache=cache_root(),
            log=LoadLog(progress=progress),
            announce=announce,
        )
        return self.load(
            name or source,
            *files.paths,
            language=files.language,
            mappings=mappings or files.mappings,
            replace=replace,
            progress=progress,
        )

    def load_samples(self) -> list[Corpus]:
        """Load the small bundled corpora: sample-en, sample-de and sample-tiger."""
        corpora = []
        for name in _SAMPLES:
            folder = Path(__file__).parent.parent / "samples" / name
            # An earlier copy of the sample is replaced, but never a user's corpus of that name.
            is_sample = name in self and "model-labelled" in " ".join(self[name].info.caveats)
            if name in self and not is_sample:
                raise UsageError(f"a corpus of yours is named {name!r}; use another store")
            corpora.append(self.load(name, folder, replace=is_sample).corpus)
        return corpora

    def add(
        self,
        name: str,
        tables: Tables,
        *,
        language: str = "und",
        caveats: Sequence[str] = (),
        replace: bool = False,
        progress: Progress = no_progress,
    ) -> Corpus:
        """Store tables as they are, such as those of another corpus."""
        self._check_name(name, replace)
        info = tables.describe(name, language, caveats)
        with self._writing(info, replace, progress) as fill:
            fill(tables)
        return self[name]

    def copy(
        self,
        name: str,
        to: Library,
        *,
        new_name: str | None = None,
        replace: bool = False,
        progress: Progress = no_progress,
    ) -> Corpus:
        corpus, new_name = self[name], new_name or name
        to._check_name(new_name, replace)
        tables = self._store.open(corpus.info).tables()
        info = tables.describe(new_name, corpus.info.language, corpus.info.caveats)
        with to._writing(info, replace, progress) as fill:
            fill(tables)
            del tables
        return to[new_name]

    def drop(self, name: str) -> None:
        self._store.drop(name)
        with self._lock:
            self._open.pop(name, None)

    def close(self) -> None:
        self._open.clear()
        self._store.close()

    def _writing(
        self, info: CorpusInfo, replace: bool, progress: Progress
    ) -> AbstractContextManager[Fill]:
        progress("Storing the tables", 0, 1)
        return self._store.writing(info, replace, progress)

    def _check_name(self, name: str, replace: bool) -> None:
        """Refuse before the slow part. The store checks again when it publishes."""
        check_corpus_name(name)
        if not replace and name in self:
            raise NameInUseError(name)


def _build_graph(tables: Tables, info: CorpusInfo, graph: GraphWriter) -> None:
    from thetagraph.graph.build import build_graph

    build_graph(tables, info, graph)
