"""What an audit reports, and its exports."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.schema.tables import Tables

MARK = "Audit"  # every MISC key that an export writes starts with this


@dataclass(frozen=True)
class Finding:
    """One doubtful annotation: a word's attachment, or an argument's role.

    Words count from 1. In a role finding the word heads the argument, and `head` is its predicate.
    """

    sentence: str  # the file's own id
    token: int  # the word's position
    score: float  # low is suspicious
    form: str | None  # null in a corpus without words
    head: int  # 0 for a root
    label: str  # the relation or role as annotated
    likelier_head: int | None  # null where no other head is likelier
    likelier_label: str | None  # null where no other relation or role is likelier
    evidence: tuple[str, ...]  # the reasons, each a sentence
    text: str  # the sentence's words, joined by spaces
    number: int  # the sentence's place in its corpus, from 0: ids can repeat

    def likelier_arc(self) -> tuple[int, str] | None:
        """The head and label that it should rather have, if either differs."""
        if self.likelier_head is None and self.likelier_label is None:
            return None
        head = self.head if self.likelier_head is None else self.likelier_head
        return head, self.likelier_label or self.label


def flat(finding: Finding) -> dict[str, object]:
    """Its fields, with the evidence as one text."""
    return vars(finding) | {"evidence": " ".join(finding.evidence)}


def findings_frame(findings: Sequence[Finding]) -> pl.DataFrame:
    """A row a finding."""
    import polars as pl

    columns = {
        "sentence": pl.String,
        "token": pl.Int32,
        "score": pl.Float64,
        "form": pl.String,
        "head": pl.Int32,
        "label": pl.String,
        "likelier_head": pl.Int32,
        "likelier_label": pl.String,
        "evidence": pl.String,
        "text": pl.String,
        "number": pl.Int32,
    }
    return pl.DataFrame([flat(finding) for finding in findings], schema=columns)


def marked(tables: Tables, findings: Sequence[Finding]) -> Tables:
    """The whole corpus with the findings in MISC, in place of any earlier audit's marks.

    A word with several findings is marked with the first.
    """
    import polars as pl

    marks = pl.DataFrame(
        [(each.number, each.token, _mark(rank, each)) for rank, each in enumerate(findings, 1)],
        schema={"sentence": pl.Int32, "position": pl.Int32, "mark": pl.String},
        orient="row",
    ).unique(["sentence", "position"], keep="first")
    earlier = rf"(^|\|){MARK}(Rank|Score|Head|Label|Why)=[^|]*"
    misc = pl.col("misc")
    unmarked = (
        pl.when(misc.str.contains(earlier))
        .then(misc.str.replace_all(earlier, "").str.strip_prefix("|").replace("", None))
        .otherwise(misc)
    )
    joined = pl.concat_str(unmarked, "mark", separator="|", ignore_nulls=True).replace("", None)
    tokens = tables.tokens.join(
        marks, on=["sentence", "position"], how="left", maintain_order="left"
    )
    return tables.replace(tokens=tokens.with_columns(misc=joined))


def _mark(rank: int, finding: Finding) -> str:
    values = {
        "Rank": rank,
        "Score": f"{finding.score:.4g}",
        "Head": finding.likelier_head,
        "Label": finding.likelier_label,
        "Why": " ".join(finding.evidence) or None,
    }
    return "|".join(
        f"{MARK}{key}={_escaped(str(value))}" for key, value in values.items() if value is not None
    )


def _escaped(text: str) -> str:
    """Text with no character that would end a MISC item, a column or a line."""
    safe = "".join(quote(each) if each in "|=" else each for each in text)
    return " ".join(safe.split())
