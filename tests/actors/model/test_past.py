"""Resumes and forks: the conversation comes from the record."""

import itertools
import subprocess
import sys

import attrs
import pytest

from actors.events import HostMessage
from actors.model.asking import Compacted, Purpose, accepts_briefing
from actors.model.events import Compaction, Pruned, Replied, RequestStarted
from tests.support.provider import APIS, Answer, Provider, endpoint
from tests.support.provider_session import looker, say, session
from tools.content import Picture

every_api = pytest.mark.parametrize("api", APIS)


class Counter:
    """A script whose calls tell what it has been shown."""

    def __init__(self):
        self.messages = self.picture_bytes = 0

    def play(self, news):
        self.messages += len(news)
        parts = (part for said in news for part in said.content)
        self.picture_bytes += sum(len(p.data) for p in parts if isinstance(p, Picture))
        return [("look", {"messages": self.messages, "bytes": self.picture_bytes})]


async def long_game(source, provider, turns=14):
    async with session(source, provider) as model:
        await model.prepare()
        await model.play(turns, text="word " * 1500)
    return model.record


@every_api
async def test_resumed_at_any_request_the_same_bytes_are_sent(api):
    source, provider = endpoint(api, context_budget=32_000, max_images=4), Provider(looker)
    record = await long_game(source, provider)
    assert record.of(Compaction)
    assert record.of(Pruned)
    starts = [n for n, event in enumerate(record.events) if isinstance(event, RequestStarted)]
    for start, request in zip(starts, provider.requests, strict=True):
        again, kind = Provider(looker), record.events[start].kind
        async with session(source, again, record.until(start)) as model:
            await model.ask(purpose=Purpose.GAMEPLAY if kind == Purpose.COMPACTION else kind)
        assert again.requests[0].raw == request.raw


@every_api
async def test_a_handoff_recorded_just_before_a_kill_is_not_paid_for_again(api):
    source = endpoint(api, context_budget=32_000)
    record = await long_game(source, Provider(looker))
    compaction, again = record.of(Compaction)[0], Provider(looker)
    async with session(source, again, record.until(record.events.index(compaction))) as model:
        assert await model.ask() == Compacted()
    assert (again.count, model.record.events[-1]) == (0, compaction)


@pytest.mark.parametrize(("first", "then"), list(itertools.product(APIS, APIS)))
async def test_a_fork_continues_another_models_conversation(first, then):
    def odd_ids(request):
        call_id = f"functions.look:{len(request.replies)}" if first != "anthropic" else None
        return attrs.evolve(looker(request), call_id=call_id)

    record = await long_game(endpoint(first), Provider(odd_ids, dialect="kimi"), turns=3)
    provider = Provider(looker)
    async with session(endpoint(then, id="another"), provider, record) as model:
        model.last = record.of(Replied)[-1].message
        await model.play(2)
    assert provider.requests[0].replies == ["BEGIN", *["I look."] * 3]
    assert b"Let me think" not in provider.requests[0].raw
    assert b"not run" not in provider.requests[-1].raw


@pytest.mark.parametrize(("api", "name"), [*((api, "m") for api in APIS), (APIS[0], "kimi-k2")])
@pytest.mark.parametrize("turns", [3, 100])
async def test_a_model_takes_over_a_scripts_game_however_long(api, name, turns):
    record = await long_game(Counter(), None, turns)
    provider = Provider(looker, window=120_000, dialect="kimi" if "kimi" in name else "plain")
    async with session(endpoint(api, id=name), provider, record) as model:
        model.last = record.of(Replied)[-1].message
        await model.play(2)
    assert not provider.refusals
    assert len(record.of(Compaction)) == (turns == 100)


async def test_a_script_is_rebuilt_on_resume_by_showing_it_the_record():
    record = await long_game(Counter(), None, turns=6)
    last = max(n for n, event in enumerate(record.events) if isinstance(event, HostMessage))
    async with session(Counter(), None, record.until(last + 1)) as model:
        assert await model.ask() == record.events[-1].message
    assert model.last.calls[0].arguments == {"messages": 7, "bytes": 6 * 296}


async def test_a_script_that_takes_over_sees_only_what_came_since_the_last_reply():
    record = await long_game(endpoint(), Provider(looker), turns=4)
    async with session(Counter(), None, record) as model:
        model.last = record.of(Replied)[-1].message
        await model.play(1)
    assert model.last.calls[0].arguments["messages"] == 1


async def test_a_script_begins_answers_as_a_script_and_costs_nothing():
    async with session(Counter()) as model:
        assert accepts_briefing(await model.prepare())
        await model.play(3)
        reply = await model.ask(say("Hello.\n## One\nWhy?\n## Two"), purpose=Purpose.INTERVIEW)
    lines = [line for line in reply.text.splitlines() if line]
    assert lines[::2] == ["## One", "## Two"]
    assert all("script" in line for line in lines[1::2])
    ids = [call.id for event in model.record.of(Replied) for call in event.message.calls]
    assert len(set(ids)) == 3
    play = model.record.spending.play
    assert (reply.usage, play.tokens, play.cost_usd, play.cost_source) == (None, 0, 0.0, "free")


def test_a_scripts_game_loads_no_http_client():
    code = "import sys, actors.model.actor; sys.exit('httpx' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@every_api
async def test_a_rejected_preparation_reply_stays_out_and_the_reminder_joins_the_message(api):
    answers = iter([Answer("I start.", [("look", {})]), Answer("BEGIN"), Answer("Fine.")])
    provider = Provider(lambda _: next(answers))
    async with session(endpoint(api), provider) as model:
        await model.prepare("Briefing.")
        await model.prepare("Close with BEGIN.")
        await model.play(1)
    assert provider.requests[1].last_text == "Briefing.\nClose with BEGIN."
    assert provider.requests[2].replies == ["BEGIN"]
