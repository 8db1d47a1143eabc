"""The audit lists: doubtful attachments and doubtful roles, with evidence and suggested fixes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from thetagraph.audit.findings import Finding
from thetagraph.audit.roles.results import RoleAudit, RoleFinding
from thetagraph.audit.trees.results import TreeAudit
from thetagraph.figures.arcs import Arc, draw_arcs
from thetagraph.report.table import Table
from thetagraph.schema.sentence import Sentence
from thetagraph.service import limits
from thetagraph.service.explorer.views.specimens import Specimen, specimen_files
from thetagraph.service.explorer.visit import PAGE_SIZE, Page, Visit

F = TypeVar("F", bound=Finding)


def trees(visit: Visit) -> Page:
    options = visit.given("reference", "method", "split")
    audit = visit.reading.heavy(visit.corpus.audit_trees, top=_top(visit), **options)
    return _page(visit, audit, audit.findings, _attachment)


def roles(visit: Visit) -> Page:
    options = visit.given("reference", "inventory", "kind", "split")
    audit = visit.reading.heavy(visit.corpus.audit_roles, top=_top(visit), **options)
    return _page(visit, audit, audit.findings, partial(_role, inventory=audit.inventory))


def _top(visit: Visit) -> int:
    return visit.number("top", default=100, most=limits.TOP)


def _page(
    visit: Visit,
    audit: TreeAudit | RoleAudit,
    findings: Sequence[F],
    show: Callable[[F, Sentence], Specimen],
) -> Page:
    shown = findings[visit.offset :][:PAGE_SIZE]
    specimens = list(map(show, shown, visit.corpus.sentences([each.number for each in shown])))
    return Page(
        {"audit": audit, "items": list(zip(shown, specimens, strict=True))},
        {"findings.csv": lambda: Table.of(audit.to_frame()).csv(), **specimen_files(specimens)},
    )


def _attachment(finding: Finding, sentence: Sentence) -> Specimen:
    arcs = [Arc(finding.head, finding.token, finding.label, "doubted")]
    head, label = finding.likelier_arc() or (finding.head, finding.label)
    fixes = []
    if head != finding.head:
        fixes.append(f"attach it to {_word(sentence, head)}")
    if label != finding.label:
        fixes.append(f"label it {label}")
    if fixes:
        arcs.append(Arc(head, finding.token, label, "suggested"))
    figure = draw_arcs(sentence, predications=(), marked=[finding.token], special=arcs)
    return Specimen(sentence, {finding.token: finding.label}, figure, " and ".join(fixes))


def _role(finding: RoleFinding, sentence: Sentence, inventory: str) -> Specimen:
    marks = {finding.head: "", finding.token: finding.label}
    marks |= {change.token: change.role for change in finding.changes}
    own = [each for each in sentence.predications if each.position == finding.head]
    figure = draw_arcs(sentence, predications=own, inventory=inventory, marked=marks)
    fixes = (
        f"make {_word(sentence, each.token)} {each.likelier}, not {each.role}"
        for each in finding.changes
    )
    return Specimen(sentence, marks, figure, "; ".join(fixes))


def _word(sentence: Sentence, position: int) -> str:
    return f"“{sentence.words[position - 1].shown}” (word {position})" if position else "the root"
