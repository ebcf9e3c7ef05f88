"""What can be checked in the record of a game that cannot be replayed."""

import itertools
from collections.abc import Sequence

from actors import events
from actors.clock.watch import TOLERANCE
from actors.endings import Outcome
from actors.journal.files import Entry
from actors.model.events import Replied
from actors.past import Past
from scorer.goods import Good, net_worth
from scorer.score import CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS, Anchors, score


def inconsistency(entries: Sequence[Entry]) -> str | None:
    """The first way in which the record contradicts itself or the rules."""
    past = Past([entry.event for entry in entries])
    try:
        return _in_calls(past) or _in_time(past) or _in_score(past)
    except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        return f"The final reading is damaged ({type(error).__name__}: {error})."


def _in_calls(past: Past) -> str | None:
    if past.started.player not in ("model", "script"):
        return None
    asked: dict[str, tuple[str, object]] = {}
    for event in past.events:
        if isinstance(event, Replied):
            asked |= {call.id: (call.name, call.arguments) for call in event.message.calls}
        elif isinstance(event, events.ToolStart) and (
            asked.pop(event.tool_call_id, None) != (event.tool_name, event.args)
        ):
            return f"The call {event.tool_call_id} ran, but no reply holds it."
    return None


def _in_time(past: Past) -> str | None:
    timed = (events.TurnStart, events.ToolEnd, events.HostObservation, events.FinalObservation)
    ticks = [event.at.tick for event in past.events if isinstance(event, timed)]
    for earlier, later in itertools.pairwise(ticks):
        if later < earlier:
            return f"The game's clock goes back, from tick {earlier} to {later}."
    started, result = past.started, past.result
    if result and result.ending.outcome is Outcome.VALID:
        leeway = max(started.budget_ticks * TOLERANCE, 2 * started.ticks_per_second)
        if not 0 <= result.at.tick - started.budget_ticks <= leeway:
            return f"The game ended at tick {result.at.tick} of {started.budget_ticks}."
    return None


def _in_score(past: Past) -> str | None:
    result = past.result
    if result is None or result.score is None or "net_worth" not in result.stats:
        return None
    stats, scale = result.stats, result.score.scale
    worth = net_worth(stats["gold"], {Good(name): units for name, units in stats["goods"].items()})
    if worth != stats["net_worth"]:
        return f"The net worth is given as {stats['net_worth']}, but gold and goods make {worth}."
    if scale == CRUSADER_BENCH:
        anchors = CRUSADER_BENCH_ANCHORS[past.started.config["game"]["map"]]
    else:
        chosen = next(event for event in past.events if isinstance(event, events.ScaleChosen))
        anchors = Anchors(**chosen.anchors or {})
    earned = score(scale, anchors, worth, stats["population"], stats["popularity"])
    if earned != result.score or result.ending.outcome is not Outcome.VALID:
        return f"The score is given as {result.score.total}, but the reading earns {earned.total}."
    return None
