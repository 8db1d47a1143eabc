"""What the paper's restrictions leave of a corpus."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Restriction:
    name: str
    description: str
    left_out: int  # of those that met the restrictions before it
    failing: int  # of all predications


@dataclass(frozen=True)
class SplitCount:
    split: str
    predications: int


@dataclass(frozen=True)
class Restrictions:
    """What the restrictions of the paper's section 5.1 leave of the predications."""

    inventory: str
    predications: int
    restrictions: tuple[Restriction, ...]
    kept: int
    kept_by_split: tuple[SplitCount, ...]

    def __str__(self) -> str:
        splits = ", ".join(f"{each.split} {each.predications:,}" for each in self.kept_by_split)
        left_out = ", ".join(f"{each.name} {each.left_out:,}" for each in self.restrictions)
        return (
            f"{self.inventory}: {self.kept:,} of {self.predications:,} predications kept "
            f"({splits}); left out by the restrictions: {left_out}"
        )


@dataclass(frozen=True)
class SplitStatistics:
    """A row of the paper's table 2. Sentences count if they have a kept predication."""

    split: str
    sentences: int
    tokens: int
    predications: int
    arguments: int
