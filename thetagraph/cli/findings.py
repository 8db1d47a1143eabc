"""How an audit's findings are printed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from thetagraph.audit.findings import Finding, flat
from thetagraph.cli.files import destination
from thetagraph.cli.output import Output, Table

if TYPE_CHECKING:
    from thetagraph.api.corpus import Corpus


def show_findings(
    corpus: Corpus,
    findings: Sequence[Finding],
    conllu: Path | None,
    output: Output,
    caveats: Iterable[str],
) -> None:
    """Print findings as paragraphs, JSON or CSV, and mark them in `conllu` if it is given."""
    if conllu is not None:
        with destination(conllu) as stream:
            corpus.export_findings(stream, findings)
    parts: list[Table | str] = []
    if output.as_csv:
        columns = [field.name for field in fields(Finding)]
        parts = [Table([flat(finding) for finding in findings], columns=columns)]
    elif not output.as_json:
        parts = [_paragraph(rank, each) for rank, each in enumerate(findings, 1)] or ["(none)"]
    output.show(findings, *parts, caveats=caveats)


def _paragraph(rank: int, finding: Finding) -> str:
    def arc(head: int, label: str) -> str:
        return f"{label} of word {head}" if head else f"{label} at the top"

    word = f"word {finding.token}" + (f" ‘{finding.form}’" if finding.form else "")
    annotation = arc(finding.head, finding.label)
    if likelier := finding.likelier_arc():
        annotation += f"; likelier {arc(*likelier)}"
    lines = [
        f"{rank}. {finding.sentence}, {word}: {annotation} (score {finding.score:.3g})",
        finding.text,
        *(f"- {reason}" for reason in finding.evidence),
    ]
    return "\n   ".join(lines)
