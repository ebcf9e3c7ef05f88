"""Whatever the model, the provider and the operator do, three promises hold."""

import attrs
import pytest
import trio
import trio.testing
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from actors import events
from actors.clock import pausing, watch
from actors.endings import Outcome
from actors.model.events import Replied, RequestFailed, RequestStarted
from tests.support.episodes import BEGIN, SILENT, Played, calls, play, saying
from tests.support.provider import PASSING_FAULTS, Answer, Fault, Provider
from tests.support.toy import SteppedToy, Toy, toy_game

pytestmark = pytest.mark.usefixtures("no_threads")

SECONDS = 60

tool_calls = st.one_of(
    st.builds(lambda ms: ("press", {"hold_ms": ms}), st.integers(0, 5000)),
    st.builds(lambda seconds: ("wait", {"seconds": seconds}), st.floats(0, 40)),
    st.sampled_from([("notebook_read", {}), ("nothing", {}), ("wait", {"seconds": "soon"})]),
)
answers = st.one_of(
    st.lists(tool_calls, min_size=1, max_size=10).map(lambda pairs: calls(*pairs)),
    st.sampled_from([SILENT, Answer("So", (("press", {}),), cut_off=True)]),
)
faults = st.one_of(
    st.floats(0.5, 60).map(lambda seconds: Fault("slow", seconds=seconds)),
    st.sampled_from([*PASSING_FAULTS, Fault("silence"), Fault(status=401)]),
)
scenarios = {
    "stepped": st.booleans(),
    "replies": st.lists(answers, max_size=8),
    "faults": st.dictionaries(st.integers(0, 8), faults, max_size=5),
    "stop_after": st.none() | st.floats(0, 120),
}


@attrs.define
class Spy(list):
    """Takes the game's own tick as each event reaches the journal."""

    toy: object
    ticks: list = attrs.Factory(list)

    def append(self, event):
        super().append(event)
        self.ticks.append(self.toy.tick)


def living_tasks(task):
    return 1 + sum(living_tasks(c) for n in task.child_nurseries for c in n.child_tasks)


def check(stepped, replies, faults, stop_after):
    async def scenario():
        toy = SteppedToy() if stepped else Toy()
        played = Played(Provider(saying(BEGIN, *replies), faults), Spy(toy))
        before = living_tasks(trio.lowlevel.current_root_task())
        with trio.move_on_after(float("inf") if stop_after is None else stop_after):
            await play(toy_game(toy, seconds=SECONDS), None, played=played, interview=True)

        opened_at = None
        for event, tick in zip(played.events, played.events.ticks, strict=True):
            if isinstance(event, RequestStarted):
                opened_at = tick
            elif isinstance(event, Replied | RequestFailed):
                assert tick == opened_at, "the game ran while a request was open"
        assert toy.tick <= SECONDS * 30 + (0 if stepped else 1)
        assert living_tasks(trio.lowlevel.current_root_task()) == before
        assert not toy.held

        (last,) = played.all(events.AttemptEnded)
        assert played.events[-1] is last
        assert "Arena failed" not in last.ending.detail
        if last.ending.outcome is Outcome.VALID:
            assert played.result.at.tick >= SECONDS * 30
        elif played.result:
            assert played.result.score is None or stop_after is not None

    trio.run(scenario, clock=trio.testing.MockClock(autojump_threshold=0))


@settings(max_examples=60)
@given(**scenarios)
def test_no_tick_passes_in_a_request_and_every_run_ends_cleanly_within_budget(**scenario):
    check(**scenario)


def test_that_property_fails_once_the_pause_is_removed(monkeypatch):
    async def only_look(timeline, *_):
        await timeline.poll()

    async def trust(self, permit):
        pass

    monkeypatch.setattr(pausing, "set_paused", only_look)
    monkeypatch.setattr(watch.Watch, "_keep_still", trust)
    quick = settings(max_examples=60, phases=[Phase.generate], report_multiple_bugs=False)

    @quick
    @given(**{**scenarios, "stepped": st.just(False), "stop_after": st.none()})
    def without_the_pause(**scenario):
        check(**scenario)

    with pytest.raises(AssertionError, match="ran while a request was open"):
        without_the_pause()
