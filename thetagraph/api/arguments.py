"""Checks of what a caller passes, where Python's own error would not name the mistake."""

from thetagraph.errors import UsageError


def check_corpora(*given: object) -> None:
    """The command takes another corpus by its name, so a notebook's user may well try that."""
    for each in given:
        if isinstance(each, str):
            raise UsageError(f"pass the corpus itself, as in library[{each!r}], not its name")
