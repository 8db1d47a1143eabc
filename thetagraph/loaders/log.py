"""What a load read, and what it left out."""

from collections import Counter
from dataclasses import dataclass, field

from thetagraph.errors import InputError
from thetagraph.schema.progress import Progress, no_progress


@dataclass
class LoadLog:
    skip_bad: bool = False
    progress: Progress = no_progress
    skipped: list[InputError] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    caveats: list[str] = field(default_factory=list)

    def bad(self, problem: InputError) -> None:
        """Stop the load; or, with `skip_bad`, record what the caller now leaves out."""
        if not self.skip_bad:
            raise problem
        self.skipped.append(problem)

    def count(self, what: str, number: int = 1) -> None:
        """Tally something worth reporting, such as "sentences without PropBank"."""
        if number:
            self.counts[what] += number

    def caveat(self, text: str) -> None:
        """Something that every result from this corpus must say."""
        if text not in self.caveats:
            self.caveats.append(text)

    def absorb(self, other: "LoadLog") -> None:
        """Take over what another thread skipped and counted."""
        self.skipped += other.skipped
        self.counts += other.counts
