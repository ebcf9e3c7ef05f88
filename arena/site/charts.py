"""The geometry of the charts. Places are percentages, so that text keeps its size at any width."""

import math
from collections.abc import Iterator, Sequence

import attrs

from arena.site.ranking import Board, Row
from arena.site.values import Story

SCALE_LINES = (("idle", 0.0), ("reference", 100.0))


@attrs.frozen
class Axis:
    ticks: Sequence[float]  # the first and the last are its ends
    logarithmic: bool = False

    @classmethod
    def over(cls, values: Sequence[float], steps: int = 4) -> "Axis":
        """From a round number to a round number, with zero on it."""
        low, high = min([0, *values]), max([1, *values])
        unit = 10 ** max(0, math.floor(math.log10((high - low) / steps)))
        step = next(unit * n for n in (1, 2, 2.5, 5, 10) if _fits(unit * n, high - low, steps))
        return cls([n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)])

    @classmethod
    def over_decades(cls, values: Sequence[float]) -> "Axis":
        low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1
        return cls([10.0**power for power in range(low, high + 1)], logarithmic=True)

    def across(self, value: float) -> float:
        """From the left. What lies beyond an end is drawn at that end."""
        ends = self.ticks[0], self.ticks[-1]
        low, high, at = map(math.log if self.logarithmic else float, (*ends, value))
        return round(100 * min(max((at - low) / (high - low), 0), 1), 2)

    def down(self, value: float) -> float:
        return round(100 - self.across(value), 2)


def _fits(step: float, span: float, steps: int) -> bool:
    return step % 1 == 0 and step * steps >= span


@attrs.frozen
class Curve:
    label: str
    x: Axis  # game minutes
    y: Axis
    points: list[tuple[float, float]]
    lines: list[tuple[str, float]]


def curves(story: Story) -> Iterator[Curve]:
    """One for each headline figure that was ever read."""
    for name, label in story.headline.items():
        points = [
            (row["sample_game_seconds"] / 60, row[name])
            for row in story.timeline
            if isinstance(row.get(name), int | float) and row["sample_game_seconds"] is not None
        ]
        named = ((line, f"{line}_{name}") for line, _ in SCALE_LINES)
        lines = [(line, story.anchors[key]) for line, key in named if key in story.anchors]
        if len(points) > 1:
            minutes = Axis.over([minute for minute, _ in points], steps=7)
            values = Axis.over([value for _, value in (*points, *lines)])
            yield Curve(label, minutes, values, list(dict.fromkeys(points)), lines)


def value_axis(board: Board) -> Axis:
    """The means decide it. Two games give an interval so wide that it would flatten the rest."""
    means = [row.overall.mean for row in board.rows if row.overall]
    return Axis.over([*means, *(value for _, value in SCALE_LINES if board.on_scale)], steps=5)


@attrs.frozen
class Dot:
    row: Row
    x: float
    y: float
    label_y: float


@attrs.frozen
class Scatter:
    x: Axis
    y: Axis
    dots: list[Dot]


def cost_against_value(board: Board) -> Scatter | None:
    priced = [
        (row, row.cost_usd, row.overall.mean)
        for row in board.rows
        if row.kind == "model" and row.overall and row.cost_usd and row.cost_usd > 0
    ]
    if not priced:
        return None
    x, y = Axis.over_decades([cost for _, cost, _ in priced]), value_axis(board)
    dots: list[Dot] = []
    for row, cost, mean in priced:  # from the top, so a label gives way downwards
        near = [dot.label_y + 5 for dot in dots if abs(dot.x - x.across(cost)) < 45]
        dots.append(Dot(row, x.across(cost), y.down(mean), max([y.down(mean), *near])))
    return Scatter(x, y, dots)
