"""What a role labeller is asked, and what it answers."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Literal

from thetagraph.schema.frames import frame_of
from thetagraph.schema.sentence import Word

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class DraftArgument:
    """A dependent of a predicate. Give its relation, or its token among the draft's words."""

    relation: str | None = None  # to the predicate, in the corpus's own labels
    role: str | None = None  # as annotated so far
    marker: str | None = None  # its preposition or complementiser
    lemma: str | None = None  # of its head word
    tag: str | None = None  # of its head word: XPOS, or UPOS in a corpus that has none
    side: Literal["before", "after"] | None = None  # of the predicate
    token: int | None = None  # its head word, counted from 1


@dataclass(frozen=True)
class DraftPredication:
    """A predication that is in no corpus. Whatever is left out is treated as unknown."""

    arguments: tuple[DraftArgument, ...]  # core arguments only
    roleset: str | None = None  # or the FrameNet frame
    verb_class: str | None = None
    lemma: str | None = None  # stands for its commonest roleset, where none is given
    passive: bool | None = None  # by default, as the relations and words say
    words: tuple[Word, ...] = ()  # the parsed sentence, from which the arguments are described
    token: int | None = None  # the predicate's word, counted from 1


@dataclass(frozen=True)
class AssignedRole:
    """One argument's role in an assignment."""

    argument: int  # its place among the draft's arguments, from 0
    relation: str
    role: str
    probability: float  # that this argument has this role, summed over all assignments
    reason: str


@dataclass(frozen=True)
class RoleAssignment:
    """A role for every argument, no two the same."""

    probability: float
    roles: tuple[AssignedRole, ...]


@dataclass(frozen=True)
class RoleRanking:
    """The likeliest assignments of roles to a predicate's arguments, best first."""

    assignments: tuple[RoleAssignment, ...]
    inventory: str
    roleset: str | None
    verb_class: str | None
    candidates: tuple[str, ...]  # the roles that were considered
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        import polars as pl

        return pl.DataFrame(
            {"rank": rank, "assignment_probability": assignment.probability} | asdict(role)
            for rank, assignment in enumerate(self.assignments, start=1)
            for role in assignment.roles
        )


@dataclass(frozen=True)
class LabellingScore:
    """Shares of test arguments that get their role, for one kind of knowledge about the verb."""

    given: str  # roleset, class, candidates (the roles present, in no order) or nothing
    predications: int
    arguments: int
    accuracy: float
    most_frequent: float  # baseline: every argument gets the commonest role, given the same
    by_relation: float  # baseline: the commonest candidate in that relation and voice
    whole: float  # the share of predications whose first assignment is right
    top_three: float  # the share whose right assignment is among the first three
    confidence: float  # the first assignment's mean probability; ideally equal to `whole`


@dataclass(frozen=True)
class LabellingEvaluation:
    """How well roles are assigned in the test split, after learning from the training split."""

    scores: tuple[LabellingScore, ...]
    inventory: str
    train: int  # predications learnt from
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.scores)
