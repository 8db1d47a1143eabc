"""Accuracy and pair coverage as the training data grows."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from thetagraph.hierarchy.results.hierarchies import Setting
from thetagraph.schema.frames import frame_of

if TYPE_CHECKING:
    import polars as pl

    from thetagraph.figures.canvas import Figure


@dataclass(frozen=True)
class CurveLine:
    """One measure after each slice of the training data."""

    measure: str  # a ranker's accuracy, or `coverage`: the share of the scored role pairs seen
    order: str  # random; or roles or verbs, the orders in which to annotate
    mean: tuple[float, ...]
    minimum: tuple[float, ...]  # over the shuffles; a chosen order has only one
    maximum: tuple[float, ...]


@dataclass(frozen=True)
class CurvePoint:
    """A line of a learning curve at one slice."""

    order: str
    measure: str
    predications: int
    mean: float
    minimum: float
    maximum: float


@dataclass(frozen=True)
class LearningCurve:
    """The paper's figure 3: accuracy on the whole scored split as the training data grows."""

    predications: tuple[int, ...]  # trained on, after each slice
    lines: tuple[CurveLine, ...] = field(repr=False)
    shuffles: int
    setting: Setting
    test_corpus: str
    test_split: str
    caveats: tuple[str, ...]

    def points(self) -> list[CurvePoint]:
        return [
            CurvePoint(line.order, line.measure, *values)
            for line in self.lines
            for values in zip(self.predications, line.mean, line.minimum, line.maximum, strict=True)
        ]

    def to_frame(self) -> pl.DataFrame:
        return frame_of(self.points())

    def figure(self) -> Figure:
        """Each ranker in random order, and the coverage of every order."""
        from thetagraph.figures.curves import Series, draw_curves

        accuracy = [
            Series(line.measure, self.predications, line.mean, line.minimum, line.maximum)
            for line in self.lines
            if line.order == "random" and line.measure != "coverage"
        ]
        coverage = [
            Series(f"order: {line.order}", self.predications, line.mean)
            for line in self.lines
            if line.measure == "coverage"
        ]
        title = f"Learning curves of {self.setting.corpus}"
        return draw_curves(accuracy, coverage=coverage, title=title)

    def _repr_svg_(self) -> str:
        return self.figure().svg
