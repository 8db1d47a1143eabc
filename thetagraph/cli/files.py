"""Files that a command writes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from thetagraph.errors import UsageError


@contextmanager
def destination(path: Path | None) -> Iterator[TextIO]:
    """Stdout, or a file that is replaced only once it is written whole."""
    if path is None:
        yield sys.stdout
    elif path.exists() and not path.is_file():  # a pipe or device
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        target = path.resolve()
        draft = target.with_name(f".{target.name}.draft")
        try:
            with draft.open("w", encoding="utf-8", newline="") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield stream
            draft.replace(target)
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from error
        finally:
            draft.unlink(missing_ok=True)
