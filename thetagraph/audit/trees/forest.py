"""Dependency trees as flat arrays with one entry a word."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import Self

import numpy as np
import polars as pl

from thetagraph.audit.trees.keys import Counts, Flags, Ints, Keys, chain, key
from thetagraph.audit.trees.results import DraftWord, Tags

UNATTACHED = -1
_TEXTS = ("form", "upos", "xpos", "feats", "relation")
TOKEN_COLUMNS = ("sentence", "head", *_TEXTS)  # all that `DependencyForest.of_tokens` reads


@dataclass(frozen=True, eq=False)
class Column:
    """A string for each word, as an index into `names`. A missing value is the empty string."""

    names: Sequence[str]
    codes: Ints

    @classmethod
    def of(cls, values: Iterable[str | None]) -> Self:
        seen: dict[str, int] = {}
        codes = [seen.setdefault(value or "", len(seen)) for value in values]
        return cls(list(seen), np.array(codes, np.int64))

    @classmethod
    def of_series(cls, values: pl.Series) -> Self:
        values = values.fill_null("")
        names = values.unique().sort()
        codes = values.cast(pl.Enum(names)).to_physical()
        return cls(names.to_list(), codes.to_numpy().astype(np.int64))

    def __getitem__(self, word: int) -> str:
        return self.names[int(self.codes[word])]

    def values(self) -> set[str]:
        return set(self.names) - {""}

    def among(self, values: Container[str]) -> Flags:
        return np.array([name in values for name in self.names], np.bool_)[self.codes]

    def map(self, change: Callable[[str], str]) -> "Column":
        return Column([change(name) for name in self.names], self.codes)

    @cached_property
    def keys(self) -> Keys:
        return np.array([key(name) for name in self.names], np.uint64)[self.codes]

    @cached_property
    def present(self) -> Flags:
        return np.array([bool(name) for name in self.names], np.bool_)[self.codes]


@dataclass(frozen=True, eq=False)
class DependencyForest:
    """Sentences, one after another. A *word* is an index into the arrays."""

    ids: Sequence[str]  # of the sentences
    bounds: Ints  # each sentence's first word, then the number of words
    head: Ints  # a position in the sentence, 0 for a root, or UNATTACHED
    form: Column
    upos: Column
    xpos: Column
    feats: Column
    relation: Column

    @classmethod
    def of_tokens(cls, tokens: pl.DataFrame, ids: Sequence[str]) -> Self:
        """From a corpus's tokens table, whose rows are the words."""
        lengths = np.bincount(tokens["sentence"].to_numpy(), minlength=len(ids))
        head = pl.when(pl.col("relation").is_not_null()).then("head").fill_null(UNATTACHED)
        return cls(
            ids,
            np.concatenate([[0], lengths.cumsum()]),
            tokens.select(head.cast(pl.Int64)).to_series().to_numpy(),
            *(Column.of_series(tokens[name]) for name in _TEXTS),
        )

    @classmethod
    def of_draft(cls, words: Sequence[DraftWord]) -> Self:
        heads = [UNATTACHED if w.head is None or not w.relation else w.head for w in words]
        return cls(
            [""],
            np.array([0, len(words)]),
            np.array(heads, np.int64),
            *(Column.of(getattr(word, name) for word in words) for name in _TEXTS),
        )

    def __len__(self) -> int:
        return len(self.head)

    def tags(self, column: Tags) -> Column:
        return self.xpos if column == "xpos" else self.upos

    def batches(self, sentences: Ints, size: int) -> Iterator[Ints]:
        """Their words as arrays (sentence, word) of about `size` words, each of one length."""
        lengths = self.lengths[sentences]
        for length in sorted(set(lengths.tolist()) - {0}):
            firsts = self.bounds[sentences[lengths == length], None]
            parts = min(len(firsts), ceil(len(firsts) * (length + 1) / size))
            yield from np.array_split(firsts + np.arange(length), parts)

    def words_of(self, sentence: int) -> range:
        return range(self.bounds[sentence], self.bounds[sentence + 1])

    @cached_property
    def lengths(self) -> Ints:
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def sentence(self) -> Ints:
        return np.arange(len(self.lengths)).repeat(self.lengths)

    @cached_property
    def position(self) -> Ints:
        return np.arange(1, len(self) + 1) - self.bounds[self.sentence]

    @cached_property
    def attached(self) -> Flags:
        return self.head > UNATTACHED

    @cached_property
    def parent(self) -> Ints:
        """Each word's head as a word. A word with none is its own parent."""
        return np.arange(len(self)) + (self.head - self.position) * (self.head > 0)

    @cached_property
    def offset(self) -> Ints:
        """From each word to its head, or 0 if no word is its head."""
        return self.parent - np.arange(len(self))

    @cached_property
    def repeated(self) -> Flags:
        """Where a sister has the same base relation."""
        keys = chain(self.base.keys, self.sentence.view(np.uint64), self.head.view(np.uint64))
        return Counts.of(keys)[keys] > 1

    @cached_property
    def base(self) -> Column:
        return self.relation.map(base_of)

    @cached_property
    def lowered(self) -> Column:
        return self.form.map(str.lower)

    @cached_property
    def wordings(self) -> list[tuple[str, ...]]:
        forms = np.array(self.form.names, object)[self.form.codes].tolist()
        return [tuple(forms[start:end]) for start, end in pairwise(self.bounds.tolist())]

    @cached_property
    def by_wording(self) -> dict[tuple[str, ...], list[int]]:
        """Sentences by their words. Those whose words are unknown are left out."""
        sentences: dict[tuple[str, ...], list[int]] = {}
        for number, wording in enumerate(self.wordings):
            if any(wording):
                sentences.setdefault(wording, []).append(number)
        return sentences

    @cached_property
    def by_id(self) -> dict[tuple[str, tuple[str, ...]], int]:
        """Sentences by their id and words, where these tell them apart."""
        keys = list(zip(self.ids, self.wordings, strict=True))
        times = Counter(keys)
        return {each: number for number, each in enumerate(keys) if times[each] == 1}

    def differs(self, other: "DependencyForest") -> Flags:
        """Where another annotation of the same words has another head or base relation."""
        flags: Flags = (self.head != other.head) | (self.base.keys != other.base.keys)
        return flags

    def dominates(self, word: int, position: int) -> bool:
        """Whether the word at that position of its sentence depends on it, however indirectly."""
        below = word + position - int(self.position[word])
        for _ in range(self.lengths[self.sentence[word]] if position else 0):
            if (below := self.parent[below]) == word:
                return True
        return False

    def text(self, sentence: int) -> str:
        return " ".join(self.form[word] or "_" for word in self.words_of(sentence))


def base_of(relation: str) -> str:
    """`nsubj:pass` without its subtype."""
    return relation.partition(":")[0]
