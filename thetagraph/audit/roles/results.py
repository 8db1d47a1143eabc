"""What the role audit reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from thetagraph.audit.findings import Finding, findings_frame
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl

Kind = Literal["repeated", "unknown", "swapped", "unlikely"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class RoleChange:
    """A likelier role for one argument."""

    token: int  # the argument's head word
    role: str  # as annotated
    likelier: str


@dataclass(frozen=True)
class RoleFinding(Finding):
    """One doubtful predication: `head` is its predicate, and `token` its most doubtful argument."""

    kind: Kind  # a role twice; one that the lexicon lacks; two exchanged; or one out of place
    roleset: str | None
    changes: tuple[RoleChange, ...]  # the likeliest correction: two for a swap, none if none helps


@dataclass(frozen=True)
class RoleAudit:
    """The most doubtful predications of a corpus, worst first."""

    findings: tuple[RoleFinding, ...]
    inventory: str
    predications: int  # how many were scored
    repeated: int  # how many of them have a role twice
    unknown: int  # how many others have a role that the lexicon does not allow
    notes: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        import polars as pl

        return findings_frame(self.findings).with_columns(
            kind=pl.Series([each.kind for each in self.findings], dtype=pl.String),
            roleset=pl.Series([each.roleset for each in self.findings], dtype=pl.String),
        )


@dataclass(frozen=True)
class SwapScore:
    """How many of the swapped predications the audit puts at the top of its list."""

    among: str  # all predications, or the strict ones that hierarchies are induced from
    predications: int
    swapped: int  # in each run
    r_precision: float  # the share of swaps among the first `swapped` findings, over all runs
    lowest: float  # of a single run
    highest: float


@dataclass(frozen=True)
class SwapExperiment:
    """The audit's success in finding roles that were swapped on purpose."""

    scores: tuple[SwapScore, ...]
    inventory: str
    train: int  # predications learnt from
    seeds: int
    caveats: tuple[str, ...]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.scores)
