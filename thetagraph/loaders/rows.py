"""Column formats: a row a line, `#` comments, and a blank line after each sentence."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from thetagraph.loaders.files import SourceFile
from thetagraph.loaders.log import LoadLog
from thetagraph.schema.tables import Tables

_SENT_ID = r"(?im)^#\s*sent_id[ \t]*[= \t][ \t]*([^=\s].*)"
_DOCUMENT_ID = r"(?im)^#\s*newdoc[ _]id[ \t]*=[ \t]*(\S.*)"
_SENTENCE_END = re.compile(rb"\n[^#\s][^\n]*\n[ \t]*\n")
_BATCH_BYTES = 8_000_000


@dataclass
class Rows:
    """The lines of some sentences, and those sentences rejected so far.

    `lines` has `file` (an index into `files`), `line`, `sentence`, `comment` and `text`.
    """

    files: Sequence[SourceFile]
    log: LoadLog
    lines: pl.DataFrame
    sentences: pl.DataFrame
    rejected: set[int] = field(default_factory=set)

    def reject(self, problems: pl.DataFrame) -> None:
        """Report each sentence's first problem, given `sentence`, `file`, `line` and `cause`."""
        ordered = problems.sort("sentence", "line", maintain_order=True)
        for sentence, file, line, cause in ordered["sentence", "file", "line", "cause"].iter_rows():
            if sentence not in self.rejected:
                self.log.bad(self.files[file].error(line, cause))
                self.rejected.add(sentence)

    def sound(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The frame without the rows of rejected sentences."""
        return frame.filter(~pl.col("sentence").is_in(self.rejected)) if self.rejected else frame

    def tables(self, file_format: str, **frames: pl.DataFrame) -> Tables:
        """These frames with their files and sentences, less the rejected sentences."""
        files = pl.DataFrame({"file": [file.name for file in self.files], "format": file_format})
        sentences = self.sentences.with_columns(file=files["file"].gather(self.sentences["file"]))
        tables = Tables.of(**({"files": files, "sentences": sentences} | frames))
        return tables.keep(self.sound(sentences)["sentence"]) if self.rejected else tables


def read_rows(files: Sequence[SourceFile], log: LoadLog) -> Rows:
    return next(row_batches(files, log, sys.maxsize))


def row_batches(
    files: Sequence[SourceFile], log: LoadLog, size: int = _BATCH_BYTES
) -> Iterator[Rows]:
    """The sentences in batches of about that size, each numbered from 0, to bound the memory."""
    previous = None
    for pieces in _pieces(files, log, size):
        lines = _lines(pieces, files, log)
        sentences = _sentences(lines, files, previous).with_columns(finished=_finished(pieces))
        previous = sentences.tail(1) if sentences.height else previous
        yield Rows(files, log, lines, sentences)


def _pieces(files: Sequence[SourceFile], log: LoadLog, size: int) -> Iterator[pl.DataFrame]:
    """Small files together, and large ones cut between sentences."""
    batch: list[tuple[int, int, bytes]] = []
    room = size
    for number, file in enumerate(files):
        # One curly quote doubles the size of a Python string.
        text, start, line = file.text().encode(), 0, 1
        while cut := _SENTENCE_END.search(text, min(start + max(room, 0), len(text))):
            log.progress(f"Reading {file.name}", start, len(text))
            batch.append((number, line, text[start : cut.end()]))
            yield _as_frame(batch)
            line += batch[-1][2].count(b"\n")
            batch, room, start = [], size, cut.end()
        log.progress("Reading files", number, len(files))
        batch.append((number, line, text[start:]))
        room -= len(text) - start
    del text
    yield _as_frame(batch)


def _as_frame(pieces: list[tuple[int, int, bytes]]) -> pl.DataFrame:
    schema = {"file": pl.Int32, "line": pl.Int32, "text": pl.Binary}
    return pl.DataFrame(pieces, schema, orient="row").cast({"text": pl.String})


def _lines(pieces: pl.DataFrame, files: Sequence[SourceFile], log: LoadLog) -> pl.DataFrame:
    text, line, blank, comment = pl.col("text"), pl.col("line"), pl.col("blank"), pl.col("comment")
    lines = (
        pieces.with_columns(text.str.split("\n"))
        .with_columns(line=pl.int_ranges(line, line + text.list.len(), dtype=pl.Int32))
        .explode("line", "text")
        .with_columns(blank=text.str.strip_chars_start() == "", comment=text.str.starts_with("#"))
    )
    # Comments set off by a blank line belong to the sentence after them.
    after_last_row = (line == 1) | (blank & ~(blank | comment).shift(fill_value=True))
    lines = lines.with_columns(block=after_last_row.cum_sum()).filter(~blank)
    block = pl.col("block")
    ends_in_comment = lines.filter(comment & block.ne_missing(block.shift(-1)))["block"]
    if len(ends_in_comment):
        loose = block.is_in(ends_in_comment.implode()) & comment.all().over(block)
        _report_final_comments(lines.filter(loose), files, log)
        lines = lines.filter(~loose)
    sentence = block.rle_id().cast(pl.Int32).alias("sentence")
    return lines.select("file", "line", sentence, "comment", "text")


def _sentences(
    lines: pl.DataFrame, files: Sequence[SourceFile], previous: pl.DataFrame | None
) -> pl.DataFrame:
    """Ids, documents and comments. `previous` is the sentence before, if in another batch."""
    sentence, said = pl.col("sentence"), pl.col("comments").str
    begins = sentence.ne_missing(sentence.shift())
    leading = pl.when(~pl.col("comment")).then(False).when(begins).then(True).forward_fill()
    comments = lines.filter(leading).group_by("sentence").agg(pl.col("text").alias("comments"))
    file, passed, document = (
        (-1, 0, None) if previous is None else previous["file", "number", "document"].row(0)
    )
    continued = pl.col("file") == file
    name = pl.lit(pl.Series([file.name for file in files])).gather("file")
    number = pl.int_range(1, pl.len() + 1).over("file") + continued * passed
    unnamed = pl.when(said.contains(r"(?im)^#\s*newdoc")).then(pl.format("{}:{}", name, "number"))

    def stated(pattern: str) -> pl.Expr:
        return said.extract(pattern).str.strip_chars_end(" \t")

    return (
        lines.select("sentence", "file")
        .filter(begins)
        .join(comments, on="sentence", how="left", maintain_order="left")
        .with_columns(pl.col("comments").list.join("\n"), number=number)
        .with_columns(
            sent_id=pl.coalesce(stated(_SENT_ID), pl.col("number").cast(pl.String)),
            document=pl.coalesce(stated(_DOCUMENT_ID), unnamed),
            split=pl.lit(pl.Series([file.split for file in files])).gather("file"),
        )
        .with_columns(
            document=pl.coalesce(
                pl.col("document").forward_fill().over("file"),
                pl.when(continued).then(pl.lit(document, pl.String)),
                name,
            )
        )
    )


def _finished(pieces: pl.DataFrame) -> pl.Expr:
    """Whether a blank line follows a sentence, as it does unless the file ends early."""
    open_ended = pieces.filter(~pl.col("text").str.contains(r"\n\s*\n\s*$"))["file"]
    return ~(pl.col("file").is_last_distinct() & pl.col("file").is_in(open_ended.implode()))


def _report_final_comments(loose: pl.DataFrame, files: Sequence[SourceFile], log: LoadLog) -> None:
    begun = loose.filter(pl.col("text").str.contains(r"(?i)^#\s*(sent_id|text)\b"))
    for file, line in begun.unique("file", keep="first", maintain_order=True)[
        "file", "line"
    ].rows():
        log.bad(files[file].error(line, "the file is cut off: this sentence has no words"))
    log.count("comment lines after a file's last sentence, left out", loose.height)
