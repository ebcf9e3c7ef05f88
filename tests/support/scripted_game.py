"""A whole game of Town played by a script, through the real turn runner, with no record kept."""

from actors.endings import Ended
from actors.events import ToolEnd, ToolStart
from actors.model.messages import User
from tests.support.seat import data_of


async def play(seat, script, until_tick=None):
    """To the end of the game, whose `Ending` is returned; or else to a turn past `until_tick`."""
    news = [User(await seat.runner.observe())]
    try:
        while until_tick is None or seat.controls.now.tick < until_tick:
            played = await seat.turn(*script.play(news))
            news = [*played.results, *([User(played.observation)] if played.observation else [])]
    except Ended as ended:
        return ended.ending
    return None


def calls(seat):
    """Each finished call's tool, its arguments, and its result as one dict."""
    started = {event.tool_call_id: event for event in seat.events if isinstance(event, ToolStart)}
    ends = [event.result for event in seat.events if isinstance(event, ToolEnd)]
    return [
        (end.tool_name, started[end.tool_call_id].args, data_of(end))
        for end in ends
        if end.tool_call_id in started
    ]


def aim(seat):
    """How many placements landed on the very tile asked for, and how many were asked for."""
    hits = [
        entry.get("tile") == {"x": wish["tile_x"], "y": wish["tile_y"]}
        for tool, arguments, result in calls(seat)
        if tool == "build_structure" and "placements" in result
        for wish, entry in zip(arguments["placements"], result["placements"], strict=True)
        if "tile_x" in wish
    ]
    return sum(hits), len(hits)
