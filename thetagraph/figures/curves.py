"""Learning curves: accuracy, and under it the coverage of role pairs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from thetagraph.figures.canvas import Canvas, Figure
from thetagraph.figures.style import BLUE, FAINT, GREEN, INK, MUTED, ORANGE, PURPLE, RULE

_WIDTH = 450
_X_LABEL = "training predications"
_Pen = tuple[str, str | None]
_PENS: tuple[_Pen, ...] = (
    (ORANGE, "2 3"),
    (GREEN, "7 4"),
    (PURPLE, "9 3 2 3"),
    (BLUE, None),
    (INK, "14 4"),
)
_COVERAGE_PENS: tuple[_Pen, ...] = ((MUTED, None), (INK, "14 4"), (BLUE, "4 2"))


@dataclass(frozen=True)
class Series:
    """A line of shares from 0 to 1, with the band between `low` and `high` if they are given."""

    name: str
    x: Sequence[float]
    mean: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()


def draw_curves(
    accuracy: Sequence[Series],
    *,
    coverage: Sequence[Series] = (),
    title: str = "Learning curves",
) -> Figure:
    canvas = Canvas()
    most = max(x for series in (*accuracy, *coverage) for x in series.x) or 1
    bottom = _draw_panel(canvas, "Accuracy", accuracy, _PENS, 0, 250, most)
    if coverage:
        heading = "Test role pairs seen in training"
        bottom = _draw_panel(canvas, heading, coverage, _COVERAGE_PENS, bottom + 46, 100, most)
    step = max(1, _round_step(most / 6))
    for index in range(int(most / step) + 1):
        x = index * step / most * _WIDTH
        canvas.path("M", x, bottom, "v", 4, stroke=FAINT)
        canvas.text(x, bottom + 15, f"{index * step:,.0f}", size=11, fill=MUTED)
    canvas.text(_WIDTH / 2, bottom + 35, _X_LABEL, size=12)
    if any(series.low for series in accuracy):
        canvas.notes(0, "Lines are means; bands run from the minimum to the maximum.")
    ends = (f"{each.name} from {each.mean[0]:.3f} to {each.mean[-1]:.3f}" for each in accuracy)
    return canvas.figure(title, f"Accuracy by {_X_LABEL}: {', '.join(ends)}.")


def _draw_panel(
    canvas: Canvas,
    heading: str,
    lines: Sequence[Series],
    pens: Sequence[_Pen],
    top: float,
    height: float,
    most: float,
) -> float:
    """Returns its lower edge."""
    lowest = min(0.9, *(value for series in lines for value in (*series.mean, *series.low)))
    step = _round_step((1 - lowest) * 36 / height)
    steps = math.ceil(round((1 - lowest) / step, 6))

    def y_of(value: float) -> float:
        return top + (1 - value) / (steps * step) * height

    def trace(xs: Sequence[float], values: Sequence[float]) -> list[float]:
        return [c for x, v in zip(xs, values, strict=True) for c in (x / most * _WIDTH, y_of(v))]

    canvas.text(0, top - 16, heading, size=12.5, anchor="start", bold=True)
    for value in (1 - index * step for index in range(steps + 1)):
        canvas.path("M", 0, y_of(value), "H", _WIDTH, stroke=RULE)
        canvas.text(-7, y_of(value), f"{abs(value):.2f}", size=11, anchor="end", fill=MUTED)
    drawn = list(zip(lines, cycle(pens)))
    for series, (colour, dashes) in drawn:
        if series.low:
            rim = trace(series.x, series.low) + trace(series.x[::-1], series.high[::-1])
            canvas.path("M", *rim, "Z", stroke="none", fill=colour, fill_opacity=0.07)
            canvas.path("M", *rim, stroke=colour, width=0.5, stroke_dasharray=dashes)
    label_y = -math.inf
    for series, (colour, dashes) in sorted(drawn, key=lambda each: -each[0].mean[-1]):
        line = trace(series.x, series.mean)
        canvas.path("M", *line, stroke=colour, width=2, stroke_dasharray=dashes)
        label_y = max(label_y + 16, y_of(series.mean[-1]))
        sample = ("M", _WIDTH + 10, label_y, "h", 26)
        canvas.path(*sample, stroke=colour, width=2, stroke_dasharray=dashes)
        label = f"{series.name} {series.mean[-1]:.3f}"
        canvas.text(_WIDTH + 42, label_y, label, size=12, anchor="start", fill=colour)
    return top + height


def _round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
