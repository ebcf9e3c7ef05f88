"""Each format's own ways, and the quirks that providers are reported to have."""

import json

import pytest

from actors.endings import Ended
from actors.model.asking import Purpose
from actors.model.messages import StopReason, ToolResult
from tests.support.provider import APIS, Answer, Fault, Provider, endpoint
from tests.support.provider_rules import Refusal, read_request
from tests.support.provider_session import looker, say, session
from tools.content import Text

every_api = pytest.mark.parametrize("api", APIS)
CHAT, RESPONSES, ANTHROPIC = APIS
CLAUDE_BY_ROUTER = {"id": "anthropic/claude-test", "openrouter": True}
OPENAI = {"base_url": "https://api.openai.com/v1", "key": "sk-not-a-real-key"}


async def requests_of(api, turns=2, dialect="plain", brain=looker, **settings):
    provider = Provider(brain, dialect=dialect)
    async with session(endpoint(api, **settings), provider) as model:
        await model.prepare()
        await model.play(turns)
    return provider.requests


async def reply_and_next(api, answer):
    """A reply, and the request that carries it back."""
    answers = iter([answer, Answer("Fine.")])
    provider = Provider(lambda _: next(answers))
    async with session(endpoint(api), provider) as model:
        reply = await model.ask(say("Go."))
        await model.play(1)
    return reply, provider.requests[-1]


@every_api
async def test_text_and_parallel_calls_arrive_whole_and_go_back(api):
    text = '井 \u2028 "quoted" 🏰\r\nend'
    calls = [("look", {"at": [1, 2], "name": "金庸"}), ("look", {})]
    reply, request = await reply_and_next(api, Answer(text, calls))
    assert (reply.text, reply.stop_reason) == (text, StopReason.TOOL_USE)
    assert [(call.name, call.arguments) for call in reply.calls] == calls
    assert (request.replies, request.images) == ([text], 2)


@every_api
async def test_empty_arguments_are_an_empty_object(api):
    reply, _ = await reply_and_next(api, Answer("", [("look", "")]))
    assert reply.calls[0].arguments == {}


@every_api
@pytest.mark.parametrize(
    "text",
    ['{"x": 1', "[1]", "null", '{"x": NaN}', '{"x": 1e999}', '{"x":' * 99 + "1" + "}" * 99],
    ids=lambda text: text[:12],
)
async def test_malformed_arguments_stay_text_and_do_not_poison_the_next_request(api, text):
    reply, _ = await reply_and_next(api, Answer("", [("look here!", text)]))
    assert (reply.calls[0].name, reply.calls[0].arguments) == ("look here!", text)


@every_api
@pytest.mark.parametrize("call_id", ["", "call_1"])
async def test_calls_get_unique_ids_if_the_server_gives_none_or_repeats_them(api, call_id):
    provider = Provider(lambda _: Answer("", [("look", {})] * 2, call_id=call_id))
    async with session(endpoint(api), provider) as model:
        ids = [call.id for _ in range(3) for call in (await model.ask(*model.results())).calls]
    assert len(set(ids)) == 6


@every_api
async def test_a_reply_cut_off_is_returned_and_kept_out_of_the_conversation(api):
    answers = iter([Answer("So", [("look", '{"a')], cut_off=True), Answer("Fine.")])
    provider = Provider(lambda _: next(answers))
    async with session(endpoint(api), provider) as model:
        assert (await model.ask(say("Go."))).stop_reason == StopReason.LENGTH
        await model.ask(say("Be brief."))
    assert (provider.requests[1].replies, provider.requests[1].last_text) == ([], "Go.\nBe brief.")


@every_api
async def test_unanswered_calls_stray_results_and_blank_text_still_make_a_valid_request(api):
    provider = Provider(lambda _: Answer(" ", [("look", {})] * 2))
    async with session(endpoint(api), provider) as model:
        first, _ = (await model.ask(say("Go."))).calls
        news = say(" "), ToolResult("gone", "look", (Text("Stray."),))
        await model.ask(*news, ToolResult(first.id, "look", ()), purpose=Purpose.INTERVIEW)
    texts = [said.content[0].text for said in provider.requests[-1].news]
    assert texts == ["Done.", "This call was not run.", "Stray."]


@every_api
async def test_no_temperature_tool_choice_or_empty_tools_are_sent(api):
    provider = Provider()
    async with session(endpoint(api), provider, tools=[]) as model:
        await model.prepare()
    assert not {"temperature", "tool_choice", "tools"} & provider.requests[0].body.keys()


@every_api
async def test_the_interview_keeps_the_tools_and_so_the_cache(api):
    provider = Provider(looker)
    async with session(endpoint(api), provider) as model:
        await model.play(2)
        await model.ask(*model.results(), say("Well?"), purpose=Purpose.INTERVIEW)
    assert provider.requests[-1].body.keys() == provider.requests[0].body.keys()
    assert provider.requests[-1].body["tools"] == provider.requests[0].body["tools"]


@pytest.mark.parametrize(
    ("api", "settings", "fields"),
    [
        (CHAT, {}, {"max_tokens": 8192, "reasoning_effort": "high", "prompt_cache_key": None}),
        (CHAT, OPENAI, {"max_completion_tokens": 8192, "prompt_cache_key": "run-1"}),
        (CHAT, {"id": "gpt-5.2"}, {"max_completion_tokens": 8192}),
        (CHAT, {"extra_body": {"top_p": 0.5}}, {"top_p": 0.5}),
        (RESPONSES, {}, {"store": False, "reasoning": {"effort": "high", "summary": "auto"}}),
        (RESPONSES, {"id": "gpt-4.1"}, {"include": None, "prompt_cache_key": "run-1"}),
        (ANTHROPIC, {}, {"thinking": {"type": "adaptive"}, "output_config": {"effort": "high"}}),
    ],
)
async def test_settings_are_sent_under_each_providers_names(api, settings, fields):
    request = (await requests_of(api, reasoning="high", **settings))[-1]
    assert {name: request.body.get(name) for name in fields} == fields


async def test_openrouter_gets_its_routing_and_a_session():
    settings = {"providers": ["z-ai", "novita"], "allow_fallbacks": False, "reasoning": "low"}
    request = (await requests_of(CHAT, dialect="openrouter", **settings))[-1]
    assert request.body["provider"] == {"order": ["z-ai", "novita"], "allow_fallbacks": False}
    assert request.body["reasoning"] == {"effort": "low"}
    assert request.headers["x-session-id"] == "run-1"


@pytest.mark.parametrize(
    ("settings", "first", "then"),
    [
        ({}, None, ["Upstream"]),
        ({"providers": ["a", "upstream/fp8"]}, ["a", "upstream/fp8"], ["upstream/fp8", "a"]),
        ({"providers": ["a"]}, ["a"], ["Upstream", "a"]),
        ({"extra_body": {"provider": {"order": ["b"]}}}, ["b"], ["b"]),
    ],
)
async def test_openrouter_asks_the_upstream_that_served_last_first(settings, first, then):
    requests = await requests_of(CHAT, 1, "openrouter", openrouter=True, **settings)
    assert [r.body.get("provider", {}).get("order") for r in requests] == [first, then]
    assert requests[1].raw.count(b'"provider"') == 1


@every_api
async def test_reasoning_that_the_provider_no_longer_accepts_is_dropped_for_good(api):
    stale = Fault(status=400, message="Invalid `signature` in `thinking` block")
    provider = Provider(looker, {2: stale, 5: stale, 6: stale}, dialect="openrouter")
    async with session(endpoint(api), provider) as model:
        await model.play(4)
        with pytest.raises(Ended, match="signature"):
            await model.play(1)
    thoughts = [b"Let me think" in request.raw for request in provider.requests]
    assert thoughts == [False, True, True, False, True, True, False]


async def test_chat_sends_all_tool_messages_and_then_their_images_from_the_user():
    def twice(request):
        return Answer("", [("look", {})] * 2) if request.replies else Answer("BEGIN")

    *_, first, second, user = (await requests_of(CHAT, brain=twice))[-1].messages
    assert [message["role"] for message in (first, second, user)] == ["tool", "tool", "user"]
    assert [part["type"] for part in user["content"]] == ["text", "image_url"] * 2


@pytest.mark.parametrize(
    ("api", "settings", "inside"),
    [
        (RESPONSES, OPENAI, True),
        (ANTHROPIC, OPENAI | {"base_url": "https://api.anthropic.com"}, True),
        (ANTHROPIC, {"images_in_results": True}, True),
        (RESPONSES, {}, False),
        (ANTHROPIC, {}, False),
    ],
)
async def test_images_go_inside_results_only_where_they_are_seen_there(api, settings, inside):
    last = (await requests_of(api, **settings))[-1].messages[-1]
    result = last.get("output") or last["content"][0].get("content") or []
    assert any("image" in part["type"] for part in result) == inside


def marks(items):
    return [place for place, item in enumerate(items) if "cache_control" in json.dumps(item)]


async def test_anthropic_marks_the_system_the_pinned_pair_the_last_request_and_the_newest():
    *_, before, last = await requests_of(ANTHROPIC, turns=4, cache_ttl="1h")
    assert last.body["system"][0]["cache_control"] == {"type": "ephemeral", "ttl": "1h"}
    assert marks(last.messages) == [1, len(before.messages) - 1, len(last.messages) - 1]


async def test_claude_behind_a_router_is_marked_too_with_its_tools():
    *_, before, last = await requests_of(CHAT, 4, "openrouter", **CLAUDE_BY_ROUTER)
    assert marks(last.body["tools"]) == [0]
    assert marks(last.messages) == [0, len(before.messages) - 1, len(last.messages) - 1]


@pytest.mark.parametrize(("api", "settings"), [(ANTHROPIC, {}), (CHAT, CLAUDE_BY_ROUTER)])
async def test_claudes_thinking_goes_back_until_something_before_it_changes(api, settings):
    requests = await requests_of(api, 6, "openrouter", max_images=4, **settings)
    assert [request.raw.count(b'"signature"') for request in requests] == [0, 1, 2, 3, 4, 1, 2]


@pytest.mark.parametrize(
    ("dialect", "model", "field"),
    [
        ("kimi", "kimi-k2", "reasoning_content"),
        ("vllm", "qwen", "reasoning"),
        ("openrouter", "google/gemini", "reasoning_details"),
    ],
)
async def test_chat_reasoning_goes_back_where_it_came_even_after_pruning(dialect, model, field):
    request = (await requests_of(CHAT, 6, dialect, id=model, max_images=4))[-1]
    replies = [message for message in request.messages if message["role"] == "assistant"]
    assert [json.dumps(m[field]).count("Let me think.") for m in replies] == [1] * 6


async def test_responses_replays_whole_items_in_order():
    *_, reasoning, message, call, _, _ = (await requests_of(RESPONSES))[-1].messages
    assert reasoning["encrypted_content"]
    assert (message["phase"], call["id"]) == ("commentary", "it_1_r1")


async def test_responses_leaves_out_reasoning_that_the_provider_could_not_look_up():
    assert b'"reasoning"' not in (await requests_of(RESPONSES, id="gpt-4.1"))[-1].raw


@pytest.mark.parametrize(
    ("api", "old", "new", "words"),
    [
        (CHAT, b'"tool_call_id":"tool_1_0"', b'"tool_call_id":"x"', "no matching call"),
        (CHAT, b'"arguments":"{}"', b'"arguments":"{"', "malformed"),
        (CHAT, b'"stream":true', b'"stream":true,"temperature":0', "Unrecognized"),
        (ANTHROPIC, b'"I look."', b'""', "non-empty"),
        (ANTHROPIC, b"Let me think", b"Let me alter", "signature"),
        (ANTHROPIC, b"Read the briefing", b"Read the changed", "signature"),
        (ANTHROPIC, b'"name":"look",', b'"name":"look","cache_control":{},', "maximum of 4"),
        (RESPONSES, b'"id":"it_1_r0"', b'"id":"it_1_other"', "successor"),
        (RESPONSES, b'"encrypted_content"', b'"lost"', "not found"),
    ],
)
async def test_the_stand_in_provider_is_as_strict_as_it_claims(api, old, new, words):
    request = (await requests_of(api))[-1]
    with pytest.raises(Refusal, match=words):
        read_request(api, request.headers, request.raw.replace(old, new), "plain")
