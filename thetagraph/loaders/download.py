"""Downloading some files of a GitHub repository at one commit."""

import shutil
import tarfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import pooch

from thetagraph.errors import ThetagraphError
from thetagraph.loaders.sources import Resource
from thetagraph.schema.progress import Progress

_MOST_SINGLE_FILES = 5


def download(resource: Resource, site: str, folder: Path, progress: Progress) -> None:
    """A few files come one by one, and many out of the commit's archive."""
    folder.mkdir(parents=True)
    repository = f"{site.rstrip('/')}/{resource.repository}"
    meter = _Meter(f"Downloading {resource.title}", progress)
    if resource.files <= _MOST_SINGLE_FILES:
        for name in resource.patterns:
            path = PurePosixPath(resource.upstream, name)
            _retrieve(f"{repository}/raw/{resource.commit}/{path}", folder / name, meter)
        return
    url, archive = f"{repository}/archive/{resource.commit}.tar.gz", folder / ".archive"
    _retrieve(url, archive, meter)
    progress(f"Unpacking {resource.title}", 0, 1)
    try:
        _unpack(archive, resource, folder)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise ThetagraphError(f"{url} is not a whole archive: {error}") from error


@dataclass
class _Meter:
    """The progress bar that pooch expects."""

    step: str
    progress: Progress
    total: int = 0  # unknown for GitHub's archives
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.progress(f"{self.step} (kB)", self.done // 1000, max(self.total, self.done) // 1000)

    def reset(self) -> None:
        self.done = 0

    close = reset


def _retrieve(url: str, path: Path, meter: _Meter) -> None:
    try:
        pooch.HTTPDownloader(progressbar=meter, chunk_size=2**16, timeout=60)(url, path, None)
    except OSError as error:  # the errors of requests are among these
        response = getattr(error, "response", None)
        cause = type(error).__name__ if response is None else f"HTTP {response.status_code}"
        raise ThetagraphError(
            f"cannot download {url} ({error.strerror or cause}); "
            "if you have the files, name their folder",
            option="from",
        ) from error


def _unpack(archive: Path, resource: Resource, folder: Path) -> None:
    """Only the wanted regular files, so nothing in the archive can reach outside `folder`."""
    with tarfile.open(archive, "r|gz") as members:
        for member in members:
            path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
            if member.isfile() and _is_wanted(path, resource):
                target = folder / path.relative_to(resource.upstream)
                target.parent.mkdir(parents=True, exist_ok=True)
                if content := members.extractfile(member):
                    with target.open("wb") as stream:
                        shutil.copyfileobj(content, stream)


def _is_wanted(path: PurePosixPath, resource: Resource) -> bool:
    if ".." in path.parts or not path.is_relative_to(resource.upstream):
        return False
    rooted = "/" / path.relative_to(resource.upstream)
    return any(rooted.match(f"/{pattern}") for pattern in resource.patterns)
