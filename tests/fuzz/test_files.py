"""Any file gives a sound corpus or a message of one line."""

import gzip
import io
import zlib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import pytest

import thetagraph
from tests.fuzz.capped import outcomes
from tests.fuzz.damage import damaged
from tests.fuzz.files import GOOD, STRAINING
from tests.loaders.roles.notation import read
from thetagraph.errors import ThetagraphError
from thetagraph.loaders.log import LoadLog
from thetagraph.writers.conllu import write_conllu

ROUNDS = 20
ENGINE_BYTES = 16 * 1024**3  # the embedded engine reserves far more than it uses


def load(folder, files):
    skip_bad = zlib.crc32(repr(files).encode()) % 2 == 0
    with TemporaryDirectory(dir=folder) as own:
        tables = read(Path(own), files, log=LoadLog(skip_bad))
    assert_sound(tables)
    return tables


def assert_sound(tables):
    words = tables.tokens.select("sentence", "position")
    heads = tables.tokens.filter(pl.col("head") > 0).select("sentence", position="head")
    for pointers in (heads, tables.predicates, tables.arguments):
        assert pointers.join(words, on=words.columns, how="anti").is_empty()


def load_and_reload(folder, files):
    tables = load(folder, files)
    write_conllu(tables, written := io.StringIO())
    try:
        again = load(folder, {"again.conllu": written.getvalue()})
    except ThetagraphError as error:
        raise AssertionError("the export does not load") from error
    assert again.tokens.equals(tables.tokens)


def load_one_root_each(folder, files):
    tables = load(folder, files)
    assert tables.tokens.filter(head=0).height == tables.sentences.height


def load_and_store(folder, files):
    tables = load(folder, files)
    with thetagraph.open(folder / "store") as library:
        corpus = library.add("fuzzed", tables, replace=True)
        assert corpus.count_matches("[T]").matches == tables.tokens.height
        corpus.export(io.StringIO())


STRICTER = {
    "conllu": load_and_reload,
    "conllu plus": load_and_reload,
    "brackets": load_one_root_each,
    "gold-skel": load_one_root_each,
}


def variants(files, rounds):
    """The first file is damaged; the others are what it needs to load."""
    name, text = next(iter(files.items()))
    return [files | {name: each} for each in damaged(text, rounds)]


@pytest.mark.parametrize("format", GOOD)
def test_damaged_files(tmp_path, format):
    attempt = partial(STRICTER.get(format, load), tmp_path)
    assert outcomes(attempt, [GOOD[format]], tmp_path) == {"result": 1}
    outcomes(attempt, variants(GOOD[format], ROUNDS), tmp_path)


def test_damaged_bytes(tmp_path):
    ((name, text),) = GOOD["conllu"].items()
    saved = [text.encode(), text.encode("utf-16"), gzip.compress(text.encode(), mtime=0)]
    spoilt = (each for data in saved for each in damaged(data.decode("latin-1"), ROUNDS // 3))
    files = [{name: each.encode("latin-1", "replace")} for each in spoilt]
    assert outcomes(partial(load, tmp_path), files, tmp_path).keys() == {"result", "message"}


def test_what_loads_can_be_stored(tmp_path):
    files = [each for good in GOOD.values() for each in variants(good, 1)]
    assert outcomes(partial(load_and_store, tmp_path), files, tmp_path, ENGINE_BYTES)["result"]


@pytest.mark.parametrize("shape", STRAINING)
def test_straining_shapes(tmp_path, shape):
    files, expected = STRAINING[shape]
    attempt = partial(load_and_store, tmp_path)
    assert outcomes(attempt, [files], tmp_path, ENGINE_BYTES) == {expected: 1}
