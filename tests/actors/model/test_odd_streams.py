"""A real stream with any one value wrong is a failure, or a reply that the run can live with."""

import json
import types

import pytest

from actors.journal.codec import decode, encode
from actors.journal.files import to_line
from actors.model.asking import Purpose
from actors.model.cost.prices import Prices
from actors.model.events import Charge, Replied
from actors.model.messages import Usage
from actors.model.wire import WIRES
from actors.model.wire.failures import Failure
from actors.model.wire.format import dumps
from tests.actors.model.test_reading import CHAT, delta, read
from tests.support.mutating import WRONG, places_in, with_value
from tests.support.provider import APIS, Answer, endpoint
from tests.support.provider_streams import events_of


def stream_of(api):
    request = types.SimpleNamespace(
        api=api,
        body={
            "model": "m",
            "include": ["reasoning.encrypted_content"],
            "stream_options": {"include_usage": True},
        },
        prefix="",
    )
    events = events_of(request, Answer("Hi", [("look", {"n": 1})]), 0, 100, "openrouter")
    texts = (event.decode().partition("data: ")[2].strip() for event in events)
    return [json.loads(text) for text in texts if text.startswith("{")]


@pytest.mark.parametrize("api", APIS)
async def test_a_reply_that_is_taken_can_be_priced_recorded_and_sent_back(api):
    events, wire = stream_of(api), WIRES[api](endpoint(api), "run")
    assert read(api, *events).reply("").calls
    for place in places_in(events):
        for wrong in WRONG:
            try:
                reply = read(api, *with_value(events, place, wrong)).reply("")
            except Failure:
                continue
            dollars = Prices(input=1, output=1).dollars(reply.usage or Usage())
            replied = Replied(Purpose.GAMEPLAY, reply, Charge(reply.usage, dollars), 1.0)
            assert decode(json.loads(to_line(encode(replied)))) == replied
            assert dumps(wire.response(reply, displaced=False))


async def test_reasoning_that_is_counted_only_in_the_total_is_paid_for_as_output():
    usage = {"prompt_tokens": 100, "completion_tokens": 9, "total_tokens": 609}
    assert read(CHAT, {"usage": usage}).usage == Usage(100, 509)


@pytest.mark.timeout(60)  # looking through the earlier ones for each would take minutes
async def test_a_reply_of_very_many_parts_is_read_in_one_pass():
    many = range(50_000)
    details = [{"type": "reasoning.encrypted", "id": str(n), "data": "x"} for n in many]
    calls = [{"index": n, "function": {"name": "look"}} for n in many]
    reply = read(CHAT, delta(reasoning_details=details), delta(tool_calls=calls)).reply("")
    assert (reply.echo["reasoning_details"], len(reply.calls)) == (details, len(many))
