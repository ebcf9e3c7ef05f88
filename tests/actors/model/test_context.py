"""Append-only history, pruning, compaction and overflow, against the strict provider."""

import pytest

from actors.endings import Cause, Ended
from actors.events import Remark
from actors.model.asking import Compacted, Purpose
from actors.model.context.handoff import HANDOFF_BYTES, HANDOFF_INSTRUCTION
from actors.model.events import Compaction, Pruned, Replied, RequestFailed
from actors.model.messages import Reply, User
from tests.support.provider import APIS, HANDOFF, Answer, Fault, Provider, endpoint
from tests.support.provider_rules import unmarked
from tests.support.provider_session import looker, say, session
from tools.notes import Notes, Page, Step

every_api = pytest.mark.parametrize("api", APIS)
SMALL = {"context_budget": 32_000}


def is_handoff(request):
    return request.last_text.endswith(HANDOFF_INSTRUCTION)


def extends(later, earlier):
    before, after = unmarked(earlier.body), unmarked(later.body)
    name = "input" if "input" in before else "messages"
    return after | {name: after[name][: len(before[name])]} == before


@every_api
async def test_each_request_begins_with_the_one_before_from_the_preparation_on(api):
    provider = Provider(looker)
    async with session(endpoint(api), provider) as model:
        await model.prepare()
        await model.play(16)
    requests = provider.requests
    assert requests[0].body["tools"]
    assert [request.images for request in requests] == list(range(17))
    assert all(map(extends, requests[1:], requests))


@every_api
async def test_old_screenshots_go_in_batches_and_pinned_ones_stay(api):
    provider = Provider(looker)
    async with session(endpoint(api), provider) as model:
        await model.ask(User((model.screenshot(),)), purpose=Purpose.PREPARATION)
        await model.play(31)
    requests = provider.requests
    assert [r.images - 1 for r in requests] == [*range(17), *range(4, 17), 4, 5]
    breaks = [n for n in range(1, 32) if not extends(requests[n], requests[n - 1])]
    assert breaks == [17, 30]
    assert requests[17].raw.count(b"An older screenshot") == 13


@every_api
async def test_a_compaction_keeps_the_pinned_pair_the_notes_and_the_last_exchange(api):
    provider = Provider(looker)
    async with session(endpoint(api, **SMALL), provider) as model:
        model.notes = Notes((Step("Mine iron", "pending"),), Page(3, "Stone lies west."))
        await model.prepare()
        while not model.record.of(Compaction):
            await model.play(1, text=f"Sight {provider.count}.")
    preparation, *_, before, handoff, after = provider.requests
    assert is_handoff(handoff)
    assert extends(handoff, before)
    assert extends(after, preparation)
    assert after.replies == ["BEGIN", "I look."]
    for kept in (
        "Mine iron",
        "Stone lies west.",
        "revision 3",
        HANDOFF,
        f"Sight {len(before.replies) + 1}.",
    ):
        assert kept.encode() in after.raw
    assert b"Sight 2." not in after.raw
    assert HANDOFF_INSTRUCTION.encode() not in after.raw
    assert model.record.spending.compactions == 1


@pytest.mark.parametrize(("reported", "compacts"), [(77_900, False), (78_001, True)])
async def test_compaction_comes_above_65_percent_of_the_budget(reported, compacts):
    provider = Provider(lambda request: Answer(HANDOFF, prompt_tokens=reported))
    async with session(endpoint(), provider) as model:
        await model.ask(say("One."))
        assert isinstance(await model.ask(say("Two.")), Compacted) == compacts


async def test_a_long_history_with_low_reported_usage_is_not_compacted_early():
    provider = Provider(lambda request: Answer("Fine.", prompt_tokens=2000))
    async with session(endpoint(**SMALL), provider) as model:
        await model.play(1)
        await model.play(30, text="word " * 2000)
    assert len(provider.requests[-1].raw) > 300_000
    assert not model.record.of(Compaction)
    (warning,) = model.record.of(Remark)
    assert "only 2,000 tokens" in warning.text


async def test_without_usage_the_estimate_alone_brings_the_compaction():
    provider = Provider(lambda request: Answer(HANDOFF, usage=False))
    async with session(endpoint(**SMALL), provider) as model:
        await model.play(12)
    assert model.record.of(Compaction)
    assert max(request.images for request in provider.requests) <= 7


@every_api
async def test_bytes_are_kept_under_the_limit_by_pruning(api):
    provider = Provider(looker)
    async with session(endpoint(api, max_request_mb=0.1), provider) as model:
        await model.prepare()
        await model.play(12, size=15_000)
    assert max(len(request.raw) for request in provider.requests) <= 100_000
    assert model.record.of(Pruned)
    assert not model.record.of(Compaction)


async def test_bytes_that_pruning_cannot_save_bring_a_compaction():
    provider = Provider(looker)
    async with session(endpoint(max_request_mb=0.05), provider) as model:
        await model.prepare()
        await model.play(12, text="word " * 2000)
    assert model.record.of(Compaction)
    assert max(len(request.raw) for request in provider.requests) <= 50_000


@every_api
@pytest.mark.parametrize("limit", [{"most_bytes": 100_000}, {"most_images": 5}])
async def test_a_request_too_large_is_pruned_once_and_never_sent_again(api, limit):
    provider = Provider(looker, **limit)
    async with session(endpoint(api), provider) as model:
        await model.prepare()
        await model.play(25, size=15_000)
    assert len(provider.refusals) == 1
    assert not model.record.of(Compaction)


@every_api
async def test_a_prompt_too_long_leads_to_a_compaction_and_later_ones_come_in_time(api):
    provider = Provider(looker, window=20_000)
    async with session(endpoint(api), provider) as model:
        await model.prepare()
        await model.play(40, text="word " * 500)
    assert len(model.record.of(Compaction)) >= 3
    assert len(provider.refusals) == 1
    in_text, cached, *_ = filter(is_handoff, provider.requests)
    assert (in_text.images, "tools" in in_text.body) == (0, False)
    assert cached.images


async def test_a_text_handoff_that_overflows_too_is_halved_until_it_fits():
    provider = Provider(looker)
    async with session(endpoint(), provider) as model:
        await model.prepare()
        await model.play(10, text="word " * 2000)
        provider.window = 8000
        assert await model.ask(*model.results()) == Compacted()
    assert len(provider.refusals) > 1
    assert model.record.of(Compaction)[0].handoff == HANDOFF


@every_api
async def test_a_briefing_that_cannot_fit_stops_the_run_in_the_providers_words(api):
    async with session(endpoint(api), Provider(looker, window=100)) as model:
        with pytest.raises(Ended, match="tokens > 100") as caught:
            await model.prepare("word " * 500)
    assert caught.value.ending.cause == Cause.CONTEXT


async def test_a_budget_too_small_for_the_briefing_names_the_setting_and_buys_no_handoff():
    provider = Provider(looker)
    async with session(endpoint(context_budget=8000), provider) as model:
        await model.prepare("word " * 4000)
        with pytest.raises(Ended, match=r"model\.context_budget"):
            await model.play(1)
    assert provider.count == 1


@every_api
async def test_a_server_error_on_the_handoff_request_is_retried(autojump_clock, api):
    provider = Provider(looker)
    failing = iter([Fault(status=503)])
    provider.faults = lambda _, request: next(failing, None) if is_handoff(request) else None
    async with session(endpoint(api, **SMALL), provider) as model:
        await model.prepare()
        await model.play(15)
    assert [event.kind for event in model.record.of(RequestFailed)] == [Purpose.COMPACTION]
    assert model.record.of(Compaction)[0].handoff == HANDOFF


async def compact_with(api, handoffs):
    provider = Provider(lambda r: handoffs.pop(0) if is_handoff(r) else looker(r))
    async with session(endpoint(api, **SMALL), provider) as model:
        await model.prepare()
        while not model.record.of(Compaction):
            await model.play(1)
    assert not handoffs
    return provider, model.record


@every_api
@pytest.mark.parametrize("first", [Answer("", [("look", {})]), Answer("Too short.")])
async def test_a_handoff_that_is_a_call_or_too_short_is_asked_for_again_in_text(api, first):
    provider, record = await compact_with(api, [first, Answer(HANDOFF)])
    again = provider.requests[-2]
    assert (again.images, again.replies, "tools" in again.body) == (0, [], False)
    assert record.of(Compaction)[0].handoff == HANDOFF


async def test_a_model_that_writes_no_handoff_plays_on_with_its_last_turns():
    _, record = await compact_with("anthropic", [Answer("No."), Answer("No.")])
    assert "look: Seen." in record.of(Compaction)[0].handoff
    assert record.of(Remark)


async def test_a_handoff_that_runs_long_is_cut_not_bought_again():
    _, record = await compact_with("openai-chat", [Answer("井" * 9000, cut_off=True)])
    assert record.of(Compaction)[0].handoff == "井" * (HANDOFF_BYTES // 3)


@every_api
async def test_an_interview_that_overflows_is_made_to_fit_and_never_answers_compacted(api):
    provider = Provider(looker)
    async with session(endpoint(api), provider) as model:
        await model.prepare()
        await model.play(12, text="word " * 1000)
        provider.window = 6000
        assert isinstance(await model.ask(say("How was it?"), purpose=Purpose.INTERVIEW), Reply)
    assert provider.requests[-1].last_text == "How was it?"
    assert extends(provider.requests[-1], provider.requests[0])
    assert not model.record.of(Compaction)


@every_api
@pytest.mark.parametrize(("window", "sentences"), [(4096, 4000), (2050, 4000), (8192, 2000)])
async def test_a_server_that_silently_cuts_the_prompt_stops_the_run_before_play(
    api, window, sentences
):
    provider = Provider(looker, window=window, cuts_prompts=True)
    async with session(
        endpoint(api), provider, system_prompt="Play thoughtfully. " * sentences
    ) as model:
        with pytest.raises(Ended, match=f"{window:,} tokens.*OLLAMA_CONTEXT_LENGTH") as caught:
            await model.prepare()
    assert caught.value.ending.cause == Cause.CONTEXT
    assert not model.record.of(Replied), "a resume would take it as the accepted reply"
    assert model.record.spending.play.tokens == window + 50


@pytest.mark.parametrize(
    ("reported", "settings"), [(12_100, {}), (10, {}), (4096, {"detect_cut_prompt": False})]
)
async def test_a_thrifty_tokenizer_or_a_meaningless_count_is_not_taken_for_a_cut(
    reported, settings
):
    provider = Provider(lambda request: Answer("BEGIN", prompt_tokens=reported))
    system = "Play well. " * 4000
    async with session(endpoint(**settings), provider, system_prompt=system) as model:
        assert (await model.prepare()).text == "BEGIN"


@every_api
async def test_a_text_only_model_is_sent_no_picture(api):
    provider = Provider(looker, vision=False)
    async with session(endpoint(api, images=False), provider) as model:
        await model.prepare()
        await model.play(3)
    assert b"Seen." in provider.requests[-1].raw
    assert b"text only" in provider.requests[-1].raw
