"""A folder of corpora.

store.json                  the format version
corpora/NAME/corpus.json    names the current edition; replacing it publishes a load
corpora/NAME/EDITION/       the tables and the graph
locks/NAME.lock             held by whoever writes that name
"""

from __future__ import annotations

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace as changed
from pathlib import Path
from typing import TYPE_CHECKING

from thetagraph.errors import NameInUseError, StoreError
from thetagraph.schema.info import FORMAT_VERSION, CorpusInfo
from thetagraph.schema.progress import Progress
from thetagraph.store.base import Derive, Fill, Snapshot, Store, is_corpus_name
from thetagraph.store.embedded.disk import flush, write_whole
from thetagraph.store.embedded.edition import Edition

if TYPE_CHECKING:
    from filelock import BaseFileLock

_POINTER = "corpus.json"
# Marks an edition as one to delete. No other is ever deleted, whatever else is lost or damaged.
_UNWANTED = ".unwanted"


class EmbeddedStore(Store):
    def __init__(self, root: Path, derive: Derive) -> None:
        self.location = str(root)
        self._root, self._corpora, self._derive = root, root / "corpora", derive
        self._check_format()

    def corpora(self) -> list[CorpusInfo]:
        names = sorted(pointer.parent.name for pointer in self._corpora.glob(f"*/{_POINTER}"))
        return [info for name in names if (info := self.find(name))]

    def find(self, name: str) -> CorpusInfo | None:
        if not is_corpus_name(name):
            return None
        pointer = f"{self._corpora}/{name}/{_POINTER}"
        try:
            with open(pointer, "rb") as stream:  # noqa: PTH123 (pathlib would double each lookup)
                return CorpusInfo.from_json(stream.read())
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError, KeyError) as error:
            self._check_format()
            raise StoreError(f"cannot read {pointer}: {error}") from error

    def open(self, info: CorpusInfo) -> Snapshot:
        folder = self._corpora / info.name / info.edition
        return Edition(folder, info, self._derive, lambda: self.find(info.name) == info)

    @contextmanager
    def writing(self, info: CorpusInfo, replace: bool, progress: Progress) -> Iterator[Fill]:
        from thetagraph.store.embedded.new_edition import NewEdition

        info = changed(info, key=info.name, edition=secrets.token_hex(6))
        home = self._corpora / info.name
        with self._holding(info.name):
            if not replace and self.find(info.name):
                raise NameInUseError(info.name)
            home.mkdir(exist_ok=True)
            mark = home / f"{info.edition}{_UNWANTED}"
            mark.touch()
            with closing(NewEdition(home / info.edition, info, self._derive, progress)) as edition:
                yield edition.fill
                digest = edition.finish()
            self._retire_editions(home)
            flush(self._corpora)
            write_whole(home / _POINTER, changed(info, digest=digest).to_json().encode())

    def drop(self, name: str) -> None:
        home = self._corpora / name
        if not (is_corpus_name(name) and (home / _POINTER).exists()):
            raise self.unknown(name)
        with self._holding(name):
            self._retire_editions(home)
            (home / _POINTER).unlink(missing_ok=True)

    def close(self) -> None:
        """Graph files close with their snapshots."""

    def _check_format(self) -> None:
        marker = self._root / "store.json"
        try:
            self.check_format(json.loads(marker.read_bytes())["format"])
        except FileNotFoundError:
            pass
        except NotADirectoryError as error:
            raise StoreError(f"the store {self._root} is not a folder") from error
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise StoreError(f"cannot read {marker}: {error}") from error

    @contextmanager
    def _holding(self, name: str) -> Iterator[None]:
        """Hold the name's lock, and clear away what this or any earlier write leaves behind."""
        self._check_format()
        try:
            # Corpora are often licensed, so a new store is for its owner alone.
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._corpora.mkdir(exist_ok=True)
            with self._lock(".store"):
                if not (marker := self._root / "store.json").exists():
                    write_whole(marker, json.dumps({"format": FORMAT_VERSION}).encode())
            self._sweep()
            with self._lock(name):
                try:
                    yield
                finally:
                    self._tidy(name)
        except OSError as error:
            cause = error.strerror or error
            raise StoreError(f"cannot write to the store at {self._root}: {cause}") from error

    def _lock(self, name: str, *, wait: bool = True) -> BaseFileLock:
        from filelock import FileLock

        return FileLock(self._root / "locks" / f"{name}.lock", blocking=wait)

    def _retire_editions(self, home: Path) -> None:
        for edition in home.glob("*/"):
            (home / f"{edition.name}{_UNWANTED}").touch()

    def _sweep(self) -> None:
        for name in {mark.parent.name for mark in self._corpora.glob(f"*/*{_UNWANTED}")}:
            with suppress(TimeoutError, StoreError), self._lock(name, wait=False):
                self._tidy(name)

    def _tidy(self, name: str) -> None:
        home, current = self._corpora / name, self.find(name)
        for mark in list(home.glob(f"*{_UNWANTED}")):
            if current is None or mark.stem != current.edition:
                shutil.rmtree(home / mark.stem, ignore_errors=True)
                if (home / mark.stem).exists():  # still open on Windows: try again next time
                    continue
            mark.unlink()
        (home / f"{_POINTER}.draft").unlink(missing_ok=True)
        with suppress(OSError):
            home.rmdir()
