"""What can go wrong for a user. Each message is one line that names the cause."""

from collections.abc import Iterable

_KEPT_CHARACTERS = 400  # at each end of a message that quotes something very long


class ThetagraphError(Exception):
    """A problem that the user can act on, as opposed to a bug.

    `option` names the option that puts it right. Each interface spells options in its own way,
    so the message does not.
    """

    code = "FAILED"

    def __init__(self, message: str, *, option: str | None = None) -> None:
        if len(message) > 2 * _KEPT_CHARACTERS:
            message = f"{message[:_KEPT_CHARACTERS]} … {message[-_KEPT_CHARACTERS:]}"
        super().__init__(" ".join(message.splitlines()))
        self.option = option

    def __reduce__(self) -> tuple[object, ...]:
        # Errors cross between processes, and subclasses take other arguments than the message.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class UsageError(ThetagraphError):
    """An option, query or combination of corpora that makes no sense."""

    code = "BAD_REQUEST"


class NotFoundError(UsageError):
    code = "NOT_FOUND"

    def __init__(self, kind: str, name: str, known: Iterable[str] | None = None) -> None:
        choices = "" if known is None else f" (known: {', '.join(known) or 'none'})"
        super().__init__(f"no {kind} named {name!r}{choices}")


class NameInUseError(UsageError):
    def __init__(self, name: str) -> None:
        message = f"a corpus named {name!r} exists; choose another name, or replace it"
        super().__init__(message, option="replace")


class QueryError(UsageError):
    """Cypher that the engine rejects."""


class NoDataError(ThetagraphError):
    """The corpus lacks what the analysis needs: a split, roles, trees."""

    code = "NO_DATA"


class InputError(ThetagraphError):
    """A file that cannot be read as what it claims to be."""

    code = "BAD_INPUT"

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        self.file, self.line, self.cause = str(file), line, cause
        super().__init__(f"{file}: {cause}" if line is None else f"{file}:{line}: {cause}")


class LimitError(ThetagraphError):
    """A stated limit of size, nesting or time was passed."""

    code = "LIMIT_EXCEEDED"


class QueryTimeoutError(LimitError):
    """An engine stopped a query at its time limit."""


class StoreError(ThetagraphError):
    """The store is unreachable, damaged, full or of a newer format."""

    code = "STORE_UNAVAILABLE"


class CorpusChangedError(ThetagraphError):
    """The corpus was replaced or dropped while in use. Opening it again gives the new one."""

    code = "CORPUS_CHANGED"

    def __init__(self, name: str) -> None:
        super().__init__(f"corpus {name!r} was replaced or dropped while in use; open it again")
