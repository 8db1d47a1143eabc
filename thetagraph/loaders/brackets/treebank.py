"""Phrase-structure trees as tables, with the dependencies that the head rules give them."""

import re
from dataclasses import dataclass, field

import polars as pl

from thetagraph.loaders.brackets.dependencies import dependencies
from thetagraph.loaders.brackets.tree import Tree
from thetagraph.loaders.files import SourceFile
from thetagraph.loaders.log import LoadLog
from thetagraph.schema.columns import COLUMNS
from thetagraph.schema.tables import Tables

_WSJ_SECTION = re.compile(r"wsj_(\d\d)\d\d")
_WSJ_SPLITS = {**dict.fromkeys(range(2, 22), "train"), 24: "dev", 23: "test"}
_SUFFIXES = re.compile(r"(\.(xml|mrg|parse|tree|prop|\w*_skel|\w*_conll)){1,3}$", re.IGNORECASE)

_FILLED = {
    "files": ("file", "format"),
    "sentences": ("sentence", "sent_id", "document", "split", "file"),
    "tokens": ("sentence", "position", "form", "lemma", "xpos", "head", "relation", "upos"),
    "phrases": ("sentence", "node", "category"),
    "edges": ("sentence", "parent", "child", "label", "secondary"),
}


def document_name(path: str) -> str:
    """`wsj_0001` for `nw/wsj/00/wsj_0001.parse`: the releases differ in folders and suffixes."""
    name = _SUFFIXES.sub("", path.rpartition("/")[2])
    return name.lower() if _WSJ_SECTION.fullmatch(name.lower()) else name


@dataclass(frozen=True)
class Parse:
    file: SourceFile
    document: str
    index: int  # from 0 in its document, as pointers count
    tree: Tree

    @property
    def split(self) -> str:
        """The WSJ is split by section as in the CoNLL shared tasks, which leave three unused."""
        wsj = _WSJ_SECTION.fullmatch(self.document)
        if wsj is None or self.file.given_split:
            return self.file.split
        return _WSJ_SPLITS.get(int(wsj[1]), "unused")


@dataclass
class Treebank:
    """Takes one tree at a time, so that no more than one need be in memory."""

    format: str
    _rows: dict[str, list[tuple[object, ...]]] = field(
        default_factory=lambda: {name: [] for name in _FILLED}
    )
    _frames: dict[str, list[pl.DataFrame]] = field(
        default_factory=lambda: {name: [] for name in _FILLED}
    )
    _sentences: int = 0

    def add(self, parse: Parse) -> int:
        """Returns the sentence's number."""
        rows, tree, number = self._rows, parse.tree, self._sentences
        self._sentences += 1
        sent_id = f"{parse.document}-{parse.index}"
        rows["files"].append((parse.file.name, self.format))
        rows["sentences"].append((number, sent_id, parse.document, parse.split, parse.file.name))
        rows["tokens"] += [
            (number, word.first, word.form, word.lemma, word.category, *dependency)
            for word, dependency in zip(tree.words, dependencies(tree), strict=True)
        ]
        phrases = list(tree.phrases)
        while phrases and phrases[-1].category == "TOP" and len(phrases[-1].children) == 1:
            phrases.pop()  # an outer bracket that only wraps the tree
        numbers = {node: n for n, node in enumerate([*tree.words, *phrases], start=1)}
        rows["phrases"] += [(number, numbers[phrase], phrase.category) for phrase in phrases]
        rows["edges"] += [
            (number, numbers[phrase], numbers[child], "-".join(child.functions) or None, False)
            for phrase in phrases
            for child in phrase.children
        ]
        if len(rows["tokens"]) > 50_000:
            self._flush()
        return number

    def tables(self, log: LoadLog) -> Tables:
        self._flush()
        log.caveat("Dependencies were derived from phrase structure by head rules.")
        frames = {name: pl.concat(parts, rechunk=True) for name, parts in self._frames.items()}
        frames["files"] = frames["files"].unique(maintain_order=True)
        frames["edges"] = frames["edges"].sort("sentence", "parent", "child")
        return Tables.of(**frames)

    def _flush(self) -> None:
        for name, rows in self._rows.items():
            schema = {column: COLUMNS[name][column] for column in _FILLED[name]}
            self._frames[name].append(pl.DataFrame(rows, schema=schema, orient="row"))
            rows.clear()
