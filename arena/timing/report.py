"""Where a run's time went, and its slowest pauses."""

from collections.abc import Iterable
from typing import Any

from actors import events
from actors.journal.files import Entry
from arena.record.summary import Summary

WORST_PAUSES = 10


def time_spent(summary: Summary) -> dict[str, float]:
    """Seconds up to the result. A killed attempt's game and tools count under `harness`."""
    account = summary.spending.play
    endings = [attempt.ended for attempt in summary.attempts if attempt.ended]
    ms = {
        "model": account.inference_ms + summary.abandoned_ms,
        "retries": account.retry_ms,
        **{part: sum(e.time_ms.get(part, 0) for e in endings) for part in ("game", "tools")},
    }
    ms["harness"] = max(summary.wall_ms - sum(ms.values()), 0)
    return {part: round(value / 1000, 3) for part, value in ms.items()}


def longest_step(summary: Summary) -> dict[str, Any] | None:
    steps = [a.ended.longest_step for a in summary.attempts if a.ended and a.ended.longest_step]
    return max(steps, key=lambda step: step["ms"], default=None)


def time_line(summary: Summary) -> str:
    parts = ", ".join(f"{part} {seconds:.1f} s" for part, seconds in time_spent(summary).items())
    step = longest_step(summary)
    held = f"; {step['task']} held the event loop longest, {step['ms']:.0f} ms" if step else ""
    return f"Time: {parts}{held}"


def pauses(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """Every pause of a run, the worst first."""
    found, turn, attempt = [], 0, 0
    for entry in entries:
        match event := entry.event:
            case events.AttemptStarted():
                attempt += 1
            case events.TurnStart():
                turn = event.turn
            case events.PauseConfirmed(requested=asked, pressed=pressed, confirmed=confirmed):
                found.append(
                    {
                        "attempt": attempt,
                        "after_turn": turn,
                        "at": entry.at,
                        "requested_tick": asked.tick,
                        "pressed_tick": pressed[0].tick if pressed else None,
                        "confirmed_tick": confirmed.tick,
                        "ticks": confirmed.tick - asked.tick,
                        "presses": len(pressed),
                        "ms_to_press": _ms(asked, pressed[0]) if pressed else None,
                        "ms": _ms(asked, confirmed),
                    }
                )
    return sorted(found, key=lambda pause: (pause["ticks"], pause["ms"]), reverse=True)


def pause_heading(count: int, ticks_lost: int) -> str:
    return (
        f"{count} pauses. While it should have stood still, the game ran {ticks_lost} ticks.\n"
        "The slowest, with the ticks and time from the request to the confirmation:"
    )


def pause_table(worst: Iterable[dict[str, Any]]) -> list[str]:
    columns = ("after_turn", "requested_tick", "ticks", "presses", "ms_to_press", "ms")
    rows = [[name.replace("_", " ") for name in columns]]
    rows += [
        ["-" if pause[name] is None else str(pause[name]) for name in columns] for pause in worst
    ]
    return [
        "  ".join(cell.rjust(len(name) + 2) for cell, name in zip(row, columns, strict=True))
        for row in rows
    ]


def _ms(start: events.Stamp, end: events.Stamp) -> float:
    return round(end.real_ms - start.real_ms, 2)
