"""The role audit of a corpus, of one unsaved predication, and of itself."""

from dataclasses import replace

import polars as pl

from thetagraph.audit.roles.explanations import finding
from thetagraph.audit.roles.results import KINDS, RoleAudit, RoleFinding, SwapExperiment
from thetagraph.audit.roles.swaps import swap_scores
from thetagraph.audit.roles.verdicts import Verdict, judge, judge_own
from thetagraph.errors import NoDataError, NotFoundError, UsageError
from thetagraph.hierarchy.study import choose_inventory
from thetagraph.labelling.corpora import (
    RoleSource,
    examples_of,
    inventory_for,
    training_model,
    whole_model,
)
from thetagraph.labelling.drafts import example_of
from thetagraph.labelling.examples import MAX_ARGUMENTS
from thetagraph.labelling.model import RoleModel
from thetagraph.labelling.results import DraftPredication
from thetagraph.schema.columns import PREDICATE

MAX_SEEDS = 100
_ENOUGH_TO_LEARN = 500  # predications


def audit(
    corpus: RoleSource,
    reference: RoleSource | None,
    inventory: str | None,
    split: str | None,
    kind: str | None,
    top: int | None,
) -> RoleAudit:
    if top is not None and top < 1:
        raise UsageError(f"top must be at least 1, not {top}")
    if kind is not None and kind not in KINDS:
        raise NotFoundError("kind of finding", kind, KINDS)
    if reference is None or reference.info.digest == corpus.info.digest:
        reference = corpus
    inventory = _shared_inventory(corpus, reference, inventory)
    model, verdicts = corpus.remember(
        ("role verdicts", inventory, reference.info), lambda: _judged(corpus, reference, inventory)
    )
    if split is not None:
        verdicts = [verdict for verdict in verdicts if verdict.example.split == split]
    if not verdicts:
        where = f"the {split} split of " if split else ""
        raise NoDataError(f"no predication in {where}{corpus.info.name!r} has {inventory} roles")
    worst = [verdict for verdict in verdicts if kind in {None, verdict.kind}][:top]
    sentences = corpus.sentences([verdict.example.sentence for verdict in worst])
    findings = tuple(
        finding(verdict, model, sentence.sent_id, sentence.words, counted=reference is corpus)
        for verdict, sentence in zip(worst, sentences, strict=True)
    )
    kinds = [verdict.kind for verdict in verdicts]
    counts = len(verdicts), kinds.count("repeated"), kinds.count("unknown")
    return RoleAudit(findings, inventory, *counts, _notes(corpus, reference, model))


def check(
    reference: RoleSource, draft: DraftPredication, inventory: str | None, threshold: float
) -> tuple[RoleFinding, ...]:
    if not 0 <= threshold <= 1:
        raise UsageError(f"the threshold is a probability from 0 to 1, not {threshold}")
    written = {index: each.role for index, each in enumerate(draft.arguments) if each.role}
    model = whole_model(reference, inventory_for(reference, inventory, [*written.values()]))
    example = example_of(draft, model, reference.info.scheme)
    if not written:
        return ()
    spelled = [model.valency.spelling(role) for role in written.values()]
    example = replace(
        example,
        positions=tuple(example.positions[index] for index in written),
        tokens=tuple(example.tokens[index] for index in written),
        roles=tuple(known or role for known, role in zip(spelled, written.values(), strict=True)),
    )
    [verdict] = judge([example], model)
    if None in spelled and verdict.kind not in {"repeated", "unknown"}:
        verdict = Verdict(example, 0.0, "unknown", spelled.index(None), None, None, 0.0)
    if verdict.score > threshold:
        return ()
    return (finding(verdict, model, "", draft.words, counted=False),)


def swap_experiment(corpus: RoleSource, inventory: str | None, seeds: int) -> SwapExperiment:
    if not 1 <= seeds <= MAX_SEEDS:
        raise UsageError(f"seeds must be from 1 to {MAX_SEEDS}, not {seeds}")
    inventory = _shared_inventory(corpus, corpus, inventory)
    model, held_out = training_model(corpus, inventory)
    scores = swap_scores(model, held_out, seeds)
    return SwapExperiment(scores, inventory, len(model.examples), seeds, corpus.info.caveats)


def _shared_inventory(corpus: RoleSource, reference: RoleSource, inventory: str | None) -> str:
    """By default the one with most annotated roles: a lexicon's roles only echo those."""
    if inventory is None and corpus.info.inventories:
        annotated = corpus.table("roles").filter(origin="annotated")["inventory"]
        shared = [each for each in corpus.info.inventories if each in reference.info.inventories]
        inventory = max(shared, key=lambda each: (annotated == each).sum(), default=None)
    return choose_inventory(reference.info, choose_inventory(corpus.info, inventory))


def _judged(
    corpus: RoleSource, reference: RoleSource, inventory: str
) -> tuple[RoleModel, list[Verdict]]:
    """The verdicts come worst first."""
    model = whole_model(reference, inventory)
    if reference is corpus:
        verdicts = judge_own(model)
    else:
        own, other = corpus.info.scheme, reference.info.scheme
        if own != other and {own, other} != {"ud1", "ud2"}:
            raise UsageError(
                f"{corpus.info.name!r} has {own} relations and {reference.info.name!r} has {other} "
                "relations, so their positions cannot be compared"
            )
        weights = model.weights
        model = RoleModel.of(model.examples, inventory, reference.tables(), corpus.tables())
        verdicts = judge(examples_of(corpus, inventory), model, weights)
    return model, sorted(verdicts, key=lambda verdict: (verdict.score, -verdict.gain))


def _notes(corpus: RoleSource, reference: RoleSource, model: RoleModel) -> tuple[str, ...]:
    inventory, notes = model.valency.inventory, []
    sizes = corpus.table("roles").filter(inventory=inventory).group_by(PREDICATE).len()
    if oversized := sizes.filter(pl.col("len") > MAX_ARGUMENTS).height:
        notes.append(f"{oversized:,} predications with over {MAX_ARGUMENTS} roles were left out.")
    if not model.valency.has_lexicon:
        notes.append(f"No lexicon lists {inventory} roles here, so none was checked against one.")
    if len(model.examples) < _ENOUGH_TO_LEARN:
        notes.append(f"Only {len(model.examples)} predications to learn from: scores are rough.")
    if corpus.info.scheme != reference.info.scheme:
        notes.append("The corpora follow different versions of UD, whose relations differ in part.")
    return tuple(dict.fromkeys([*notes, *corpus.info.caveats, *reference.info.caveats]))
