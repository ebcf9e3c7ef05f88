from actors import events
from actors.model.messages import ToolResult, User
from arena.record.behaviour import Behaviour
from tools.content import Text
from tools.controls import Moment

AT = Moment(0, 0)


def figures_of(*turns):
    """A turn is the thinking before it in ms, a tool, its arguments, and its result or None."""
    behaviour, now = Behaviour(), 500
    behaviour.add(events.HostObservation(User(()), 0, AT, None), now)
    for think_ms, tool, arguments, result in turns:
        now += think_ms
        behaviour.add(events.TurnStart(1, AT), now)
        behaviour.add(events.ToolStart("id", tool, arguments), now)
        now += 7000  # acting is not thinking
        answer = ToolResult("id", tool, (Text.of(result),), is_error=result is None)
        behaviour.add(events.ToolEnd(answer, AT, None), now)
        behaviour.add(events.TurnEnd(1, AT, 0, 0), now)
    return behaviour.figures()


def shows(screen, changed=True):
    return {"screen": screen, "changed": changed}


def test_the_figures_of_a_short_game():
    assert figures_of(
        (1000, "look", {}, shows("a")),
        (2000, "press", {"key": "entre"}, None),
        (3000, "press", {"key": " KP3", "times": 2}, shows("a")),
        (4000, "move", {"direction": "kp7"}, shows("b")),
        (5000, "wait", {}, shows("c")),
        (6000, "press_sequence", {"keys": ["kp3", "Alt + x"]}, shows("a")),
        (7000, "press", {"key": "esc"}, shows("a", changed=False)),
    ) == {
        "actions": 4,
        "waits": 1,
        "looks": 1,
        "seconds_to_first_action": 20.5,
        "think_seconds_p50": 4.0,
        "think_seconds_p95": 6.7,
        "keys": {"kp3": 3, "kp7": 1, "alt+x": 1, "esc": 1},
        "screen_change_share": 0.75,
        "oscillation_share": 0.5,
    }


def test_what_never_happened_is_null():
    found = figures_of()
    assert [name for name, figure in found.items() if figure is not None] == [
        "actions",
        "waits",
        "looks",
        "keys",
    ]


def test_another_games_tool_of_the_same_name_is_passed_over():
    assert figures_of((1, "move", {"x": 3}, {"moved": True}))["actions"] == 0
