"""The readable log: logs.jsonl and notifications.jsonl, a line at a time."""

import json

from actors import events
from actors.model.events import Compaction, Replied, RequestFailed
from actors.model.messages import Said
from tools.content import Text

MOST_CHARACTERS = 2000  # of a line; the journal has the rest


def log_line(event: events.Event) -> tuple[str, str] | None:
    """The kind and the text of the line for this event, if it has one."""
    line = _turn_line(event) or _host_line(event)
    return (line[0], line[1][:MOST_CHARACTERS]) if line and line[1] else None


def notification(event: events.Notified) -> dict[str, object]:
    notice = event.notice
    return {
        "kind": "message" if notice.gap_ms is None else "reader_gap",
        "cursor": notice.cursor,
        "tick": notice.at.tick,
        "text": notice.text,
        "gap_ms": notice.gap_ms,
    }


def _turn_line(event: events.Event) -> tuple[str, str] | None:
    match event:
        case events.TurnStart():
            return "system", f"Turn {event.turn}, at tick {event.at.tick}"
        case Replied():
            return "agent", event.message.text or event.message.thinking
        case events.ToolStart():
            return "action", f"{event.tool_name} {json.dumps(event.args, ensure_ascii=False)}"
        case events.ToolEnd():
            return "error" if event.result.is_error else "system", _text(event.result)
        case events.HostMessage() | events.HostObservation():
            return "user", _text(event.message)
    return None


def _host_line(event: events.Event) -> tuple[str, str] | None:
    match event:
        case events.AttemptStarted():
            return "system", f"Attempt started, with {json.dumps(event.run)}"
        case events.AttemptEnded():
            return "system", f"Attempt ended, {event.ending.outcome}: {event.ending.detail}"
        case RequestFailed():
            return "error", f"Request failed (try {event.attempt}): {event.error}"
        case Compaction():
            return "system", f"Conversation compacted. Handoff: {event.handoff}"
        case events.TicksLost():
            return "error", f"{event.ticks} ticks lost: {event.reason}"
        case events.OffPace():
            return "error", f"{event.ticks} ticks ran at speed {event.speed}"
        case events.Remark():
            return "error", event.text
    return None


def _text(message: Said) -> str:
    return " ".join(p.text if isinstance(p, Text) else f"[{p.path}]" for p in message.content)
