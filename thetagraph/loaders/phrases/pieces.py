"""TIGER-XML files cut between sentences, and gathered into batches of about one size."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from thetagraph.loaders.files import SourceFile
from thetagraph.loaders.log import LoadLog
from thetagraph.loaders.phrases.tags import HIDDEN_BRACKET, hide_brackets
from thetagraph.loaders.xml import CUT_OFF, xml_bytes, xml_problem

BATCH_BYTES = 8 * 1024**2

_SENTENCE_START = re.compile(rb"(?=<s[\s>])")
_SENTENCE_END = re.compile(rb"</s\s*>")


@dataclass(frozen=True)
class Piece:
    file: SourceFile
    whole: bytes  # the file's markup
    start: int  # at a tag
    end: int
    starts_file: bool

    @property
    def markup(self) -> memoryview:
        return memoryview(self.whole)[self.start : self.end]

    @cached_property
    def first_line(self) -> int:
        return 1 + self.whole.count(b"\n", 0, self.start)

    def count_tags(self) -> int:
        return self.whole.count(b"<", self.start, self.end)


def batches(files: Sequence[SourceFile], log: LoadLog) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for done, file in enumerate(files):
        log.progress("Checking the XML", done, len(files))
        for piece in _checked_pieces(file, log):
            batch.append(piece)
            size += piece.end - piece.start
            if size >= BATCH_BYTES:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _checked_pieces(file: SourceFile, log: LoadLog) -> Iterator[Piece]:
    """Unless sentences may be skipped, the pieces come first, to be read during the check."""
    markup = xml_bytes(file)
    if log.skip_bad:
        yield from _pieces(file, _well_formed(file, markup, log))
    else:
        yield from _pieces(file, hide_brackets(markup))
        if problem := xml_problem(file, markup):
            raise problem


def _pieces(file: SourceFile, markup: bytes) -> Iterator[Piece]:
    start = first = markup.find(b"<")
    while 0 <= start < len(markup):
        cut = _SENTENCE_START.search(markup, start + BATCH_BYTES)
        end = cut.start() if cut else len(markup)
        yield Piece(file, markup, start, end, start == first)
        start = end


def _well_formed(file: SourceFile, markup: bytes, log: LoadLog) -> bytes:
    """As many of the file's sentences as can be saved."""
    problem = xml_problem(file, markup)
    if problem is None:
        return hide_brackets(markup)
    head, *parts = _SENTENCE_START.split(hide_brackets(markup))
    kept, line = [head], 1 + head.count(b"\n")
    for part in parts:
        end = found.end() if (found := _SENTENCE_END.search(part)) else len(part)
        if problem := xml_problem(file, _shown(part[:end]), line):
            log.bad(problem)
            part = b"\n" * part.count(b"\n", 0, end) + part[end:]
        kept.append(part)
        line += part.count(b"\n")
    markup = b"".join(kept)
    outside = xml_problem(file, _shown(markup))
    if outside is None:
        return markup
    if problem is None or problem.cause != outside.cause:
        log.bad(file.error(outside.line, f"{outside.cause}; nothing after this line is read"))
    lines = markup.split(b"\n")[: outside.line]
    at_end = len(lines) > markup.rstrip().count(b"\n") and outside.cause == CUT_OFF
    sound = b"\n".join(lines if at_end else lines[:-1])
    return sound[: max((found.end() for found in _SENTENCE_END.finditer(sound)), default=0)]


def _shown(markup: bytes) -> bytes:
    return markup.replace(HIDDEN_BRACKET.encode(), b"<")
