"""The game minute by minute."""

import bisect
import math
from typing import Any

from arena.record.summary import Point, Summary

MOST_MINUTES = 10_000


def timeline(summary: Summary) -> list[dict[str, Any]]:
    """Row 0 is the first reading, the last row the final one, and row m the latest by minute m.

    Readings come only from turns, so a long wait repeats a row. A run that ended early has rows
    only as far as it got.
    """
    points = summary.points
    if not points:
        return []
    last = min(math.ceil(min(summary.game_seconds, summary.budget_seconds) / 60), MOST_MINUTES)
    minutes = [summary.minute_of(point.tick) for point in points]

    def point_at(minute: int) -> Point:
        if minute == last:
            return points[-1]
        return points[bisect.bisect_right(minutes, minute, lo=1) - 1 if minute else 0]

    return [_row(summary, minute, point_at(minute)) for minute in range(last + 1)]


def _row(summary: Summary, minute: int, point: Point) -> dict[str, Any]:
    return {
        "game_minute": minute,
        "sample_game_seconds": point.tick / summary.started.ticks_per_second,
        "sample_source": point.source,
        **point.stats,
        **point.totals,
    }
