"""A user's file as bytes or text, however it was saved."""

import io
import logging
import re
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit
from xopen import xopen

from thetagraph.errors import InputError

MAX_FILE_BYTES = 2 * 1024**3
_BLOCK_BYTES = 1024**2
# Bytes that are letters or quotes in UTF-8, and that no Latin-1 text puts side by side.
_UTF_8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?:[\xc4-\xef][\x80-\xbf]+){2}")
_SPLIT_IN_NAME = re.compile(r"(?<![a-z])(train|dev|test)(?:ing|el|elopment)?(?![a-z])")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of empty files


@dataclass(frozen=True)
class SourceFile:
    path: Path
    given_split: str | None = None

    @property
    def name(self) -> str:
        """The file's name without a compression suffix."""
        return re.sub(r"\.(gz|bz2|xz)$", "", self.path.name, flags=re.IGNORECASE)

    @property
    def split(self) -> str:
        """The split that the user gave, the last one in the file's name, or else train."""
        return self.given_split or ["train", *_SPLIT_IN_NAME.findall(self.name.lower())][-1]

    def data(self, size: int = MAX_FILE_BYTES + 1) -> bytes:
        """The unpacked bytes, or the first `size` of them."""
        data = io.BytesIO()
        try:
            with xopen(self.path, "rb", threads=0) as stream:
                while block := stream.read(min(_BLOCK_BYTES, size - data.tell())):
                    data.write(block)
        except Exception as error:  # each decompressor has an error class of its own
            raise self.error(None, getattr(error, "strerror", None) or str(error)) from error
        if data.tell() > MAX_FILE_BYTES:
            raise self.error(None, f"larger than {MAX_FILE_BYTES >> 30} GiB unpacked; split it")
        return data.getvalue()

    def text(self, size: int = MAX_FILE_BYTES + 1, *, encoding: str = "cp1252") -> str:
        """The text with Unix line ends, or that of the first `size` bytes.

        `encoding` is that of a file without a byte order mark that is not UTF-8.
        """
        data = self.data(size)
        decoded = UnicodeDammit(data, user_encodings=["utf-8", encoding, "latin-1"])
        is_latin = decoded.original_encoding in ("cp1252", "latin-1", "iso-8859-1")
        if is_latin and len(data) < size and _UTF_8_LETTER.search(data):
            # Read as Latin-1, a damaged UTF-8 file would have all its other letters garbled.
            line = data.decode("utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
            raise self.error(line, "this line is not UTF-8, though others are; use one encoding")
        text = decoded.unicode_markup or ""
        return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text

    def error(self, line: int | None, cause: str) -> InputError:
        return InputError(self.path, line, cause)
