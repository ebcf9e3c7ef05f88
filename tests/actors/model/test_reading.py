"""Streams as providers are reported to send them, read event by event."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actors.model.messages import StopReason, ToolCall, Usage
from actors.model.wire import WIRES
from actors.model.wire.failures import Failure, Kind
from tests.support.provider import APIS, endpoint
from tools.content import Text

CHAT, RESPONSES, ANTHROPIC = APIS


def read(api, *events):
    reader = WIRES[api](endpoint(api), "run").reader(lambda delta: None)
    for event in (*events, "[DONE]"):
        if not reader.ended:
            reader.feed(event if isinstance(event, str) else json.dumps(event))
    if reader.failure:
        raise reader.failure
    return reader


def delta(**fields):
    return {"choices": [{"delta": fields}]}


def piece(arguments, name=None, **fields):
    return delta(tool_calls=[{**fields, "function": {"name": name, "arguments": arguments}}])


@pytest.mark.parametrize(
    "pieces",
    [
        [piece('{"n":1}', "a", id="x", index=0), piece('{"n":2}', "b", id="y", index=0)],
        [piece('{"n":', "a", id="x"), piece("1}"), piece('{"n":', "b", id="y"), piece("2}")],
        [piece('{"n":1}', "a", index=0), piece('{"n":2}', "b", index=0)],
        [piece('{"n":1}', "a"), piece("\n"), piece('{"n":2}', "b")],
        [piece({"n": 1}, "a", id="x"), piece({"n": 2}, "b", id="y")],
        [
            *[piece('{"n":', name, id=name, index=n) for n, name in enumerate("ab")],
            *[piece(f"{n + 1}}}", name, id=name, index=n) for n, name in enumerate("ab")],
        ],
    ],
    ids=["all index 0", "no index", "no id", "space after", "objects", "interleaved"],
)
async def test_parallel_calls_are_told_apart_however_they_are_numbered(pieces):
    calls = read(CHAT, *pieces).reply("").calls
    assert [(call.name, call.arguments) for call in calls] == [("a", {"n": 1}), ("b", {"n": 2})]


async def test_reasoning_details_are_merged_by_type_and_index():
    text, sealed = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted"}
    details = [
        text | {"text": "One ", "signature": None},
        sealed | {"index": 0, "id": "a", "data": "AAA"},
        text | {"text": "two.", "signature": "signed"},
        sealed | {"index": 0, "id": "b", "data": "BBB"},
        text | {"index": 1, "text": "Three."},
    ]
    reply = read(CHAT, *(delta(reasoning_details=[d]) for d in details), delta(content="Hi")).reply(
        ""
    )
    whole = text | {"text": "One two.", "signature": "signed"}
    assert reply.echo == {"reasoning_details": [whole, details[1], *details[3:]]}
    assert reply.thinking == "One two.Three."


async def test_geminis_signature_on_a_call_goes_back_on_that_call():
    extra = {"google": {"thought_signature": "signed"}}
    reply = read(CHAT, piece("{}", "a", id="x", extra_content=extra), piece("", "b", id="y")).reply(
        ""
    )
    (message,) = WIRES[CHAT](endpoint(), "run").response(reply, displaced=False)
    assert [call.get("extra_content") for call in message["tool_calls"]] == [extra, None]


async def test_chat_usage_has_its_details_inside_the_totals_wherever_it_stands():
    details = {"cached_tokens": 60, "cache_write_tokens": 30}
    usage = {"prompt_tokens": 100, "completion_tokens": 9, "prompt_tokens_details": details}
    assert read(CHAT, {"choices": [], "usage": usage}).usage == Usage(10, 9, 60, 30)
    assert read(CHAT, {"choices": [{"usage": usage}]}).usage == Usage(10, 9, 60, 30)
    assert read(CHAT, {"usage": {"prompt_tokens": 0, "completion_tokens": 0}}).usage is None


@pytest.mark.parametrize(
    ("bill", "dollars"),
    [
        ({"cost": 0.5, "cost_details": {"upstream_inference_cost": 0.5}}, 0.5),
        ({"cost": 0.25, "is_byok": True, "cost_details": {"upstream_inference_cost": 2}}, 2.25),
        ({"cost": 0, "is_byok": True}, None),
        ({"cost": 0}, 0.0),
        ({"cost": -1}, None),
    ],
)
async def test_the_upstream_cost_is_added_only_with_ones_own_key(bill, dollars):
    assert read(CHAT, {"usage": {"prompt_tokens": 1, **bill}}).billed == dollars


async def test_a_character_split_between_events_is_joined_and_half_of_one_is_replaced():
    events = (delta(content=text) for text in ("\ud83c", "\udff0", " \ud83c"))
    assert read(CHAT, *events).reply("").text == "🏰 \ufffd"


def anthropic_stream(*blocks, stop_reason="end_turn"):
    usage = {"input_tokens": 5, "cache_creation_input_tokens": 7, "output_tokens": 1}
    yield {"type": "message_start", "message": {"usage": usage}}
    for index, block in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
    for usage in {"output_tokens": 20}, {"output_tokens": 30, "input_tokens": None}:
        yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}
    yield {"type": "message_stop"}


async def test_anthropic_blocks_go_back_in_order_and_its_counts_are_not_added_up():
    blocks = [
        {"type": "thinking", "thinking": "", "signature": "signed"},
        {"type": "text", "text": ""},
        {"type": "tool_use", "id": "a", "name": "look", "input": {"n": 1}},
        {"type": "redacted_thinking", "data": "sealed"},
        {"type": "text", "text": "And so."},
    ]
    reply = read(ANTHROPIC, *anthropic_stream(*blocks)).reply("")
    assert reply.content == (ToolCall("a", "look", {"n": 1}), Text("And so."))
    assert reply.usage == Usage(5, 30, 0, 7)
    (message,) = WIRES[ANTHROPIC](endpoint(ANTHROPIC), "run").response(reply, displaced=False)
    assert message["content"] == [blocks[0], *blocks[2:]]


@pytest.mark.parametrize(
    ("api", "events"),
    [
        (ANTHROPIC, [*anthropic_stream(stop_reason="model_context_window_exceeded")]),
        (RESPONSES, [{"type": "error", "code": "context_length_exceeded", "message": "Long"}]),
        (
            RESPONSES,
            [
                {
                    "type": "response.failed",
                    "response": {"error": {"code": "context_length_exceeded"}},
                }
            ],
        ),
    ],
)
async def test_an_overflow_may_come_inside_the_stream(api, events):
    with pytest.raises(Failure) as caught:
        read(api, *events)
    assert caught.value.kind == Kind.TOO_LONG


WORDS = (
    "type choices delta content tool_calls function name arguments id index usage error text item "
    "response output message content_block message_start content_block_start content_block_delta "
    "message_delta message_stop tool_use thinking reasoning reasoning_details prompt_tokens "
    "response.output_item.done response.completed function_call"
)
WORD = st.sampled_from(WORDS.split())
JSON = st.recursive(
    st.none() | st.integers(-1, 2) | st.floats() | WORD,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORD, inner),
    max_leaves=10,
)


@given(st.sampled_from(APIS), st.lists(JSON, max_size=4))
async def test_events_of_any_shape_give_a_reply_or_a_failure(api, events):
    try:
        reply = read(api, *events).reply("")
    except Failure as failure:
        assert failure.words
    else:
        assert reply.content or reply.stop_reason == StopReason.LENGTH
