"""The game minute by minute."""

import math
from typing import Any

from arena.record.summary import Summary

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
    rows, index = [], 0
    for minute in range(last + 1):
        while minute and points[index + 1 : index + 2]:
            if summary.minute_of(points[index + 1].tick) > minute:
                break
            index += 1
        point = points[-1] if minute == last else points[index]
        rows.append(
            {
                "game_minute": minute,
                "sample_game_seconds": point.tick / summary.started.ticks_per_second,
                "sample_source": point.source,
                **point.stats,
                **point.totals,
            }
        )
    return rows
