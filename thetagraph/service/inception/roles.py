"""Suggests roles for arguments that lack one, and likelier roles where the audit doubts one."""

import re
from collections.abc import Iterator

import polars as pl

from thetagraph.api.corpus import Corpus
from thetagraph.errors import LimitError, NoDataError, UsageError
from thetagraph.labelling.results import DraftArgument, DraftPredication
from thetagraph.schema.columns import PREDICATE, WORD
from thetagraph.service.inception.document import Document, ParsedSentence, text_of
from thetagraph.service.inception.slots import Slot, predications, suggest

_NOT_CORE = re.compile(r"(?i)(ARGM|AM|[RC])-|V$")  # modifiers, references, continuations, the verb
_LEAST_PROBABILITY = 0.1


def suggest_roles(document: Document, reference: Corpus, inventory: str | None) -> list[str]:
    """Gives the cause for each predication that was skipped."""
    if not reference.info.inventories:
        raise NoDataError(f"corpus {reference.info.name!r} has no roles to learn from")
    relations = reference.remember("core relations", lambda: _core_relations(reference))
    skipped = []
    for sentence in document.sentences():
        for predicate, candidates in list(predications(document, sentence, relations)):
            if not (slots := _by_head(candidates, sentence)):
                continue
            draft = DraftPredication(
                tuple(
                    DraftArgument(role=slot.role or None, token=at) for at, slot in slots.items()
                ),
                roleset=text_of(predicate, "category"),
                words=sentence.words,
                token=sentence.head_of(predicate),
            )
            try:
                for token, role, score, why in _suggestions(draft, reference, inventory):
                    suggest(document, predicate, slots[token], role, score, why)
            except (UsageError, LimitError) as error:
                skipped.append(str(error))
    return skipped


def _by_head(candidates: list[Slot], sentence: ParsedSentence) -> dict[int, Slot]:
    """The first slot on each head word of this sentence, if it is a core argument."""
    slots: dict[int | None, Slot] = {}
    for slot in candidates:
        slots.setdefault(sentence.head_of(slot.span), slot)
    return {at: slot for at, slot in slots.items() if at and not _NOT_CORE.match(slot.role or "")}


def _suggestions(
    draft: DraftPredication, reference: Corpus, inventory: str | None
) -> Iterator[tuple[int, str, float, str]]:
    """Each as its argument's head word, the role, a score and the reason."""
    for finding in reference.check_roles(draft, inventory=inventory):
        for change in finding.changes:
            yield change.token, change.likelier, 1 - finding.score, " ".join(finding.evidence)
    if all(argument.role for argument in draft.arguments):
        return
    ranking = reference.label_roles(draft, inventory=inventory)
    for each in dict.fromkeys(role for found in ranking.assignments for role in found.roles):
        argument = draft.arguments[each.argument]
        if argument.token and not argument.role and each.probability >= _LEAST_PROBABILITY:
            yield argument.token, each.role, each.probability, each.reason


def _core_relations(corpus: Corpus) -> frozenset[str]:
    """The relations in which a verb's dependent is a core argument more often than not."""
    verbs = (
        corpus.table("predicates").filter("verbal").select("sentence", "predicate", head="position")
    )
    keys = [*PREDICATE, "position"]
    shares = (
        verbs.join(corpus.table("tokens", [*WORD, "head", "relation"]), on=["sentence", "head"])
        .join(corpus.table("arguments").filter("core").select(*keys, "core"), on=keys, how="left")
        .group_by("relation")
        .agg(share=pl.col("core").is_not_null().mean())
    )
    return frozenset(shares.filter(pl.col("share") > 0.5)["relation"])
