"""What is counted, what is only estimated, and the cap."""

import pytest
import trio

from actors.endings import Cause, Ended
from actors.model.asking import Purpose
from actors.model.cost.prices import Prices
from actors.model.events import Charge, Replied, RequestStarted
from actors.model.messages import Usage
from tests.support.provider import APIS, Answer, Fault, Provider, endpoint
from tests.support.provider_session import looker, say, session
from tools.fields import parse

PRICES = {"input": 10, "output": 100, "cache_read": 1}
EACH = (500 * 10 + 500 * 1 + 50 * 100) / 1e6  # of a request of 1,000 tokens, half of them cached


def thousand(request):
    return Answer("Fine.", prompt_tokens=1000)


async def spent_on(asks, provider, api="openai-chat", **settings):
    async with session(endpoint(api, **settings), provider) as model:
        await model.play(asks)
    return model.record.spending


@pytest.mark.parametrize("api", APIS)
async def test_usage_is_split_alike_in_every_format_and_priced(autojump_clock, api):
    play = (await spent_on(2, Provider(thousand), api, prices=PRICES)).play
    assert play.usage == Usage(input=1000, output=100, cache_read=1000)
    assert (play.tokens, play.cost_source, play.estimated_usd) == (2100, "prices", 0)
    assert play.cost_usd == pytest.approx(2 * EACH)


def test_a_long_prompt_pays_the_dearer_tier_and_an_unpriced_cache_pays_as_input():
    table = {"input": 1, "output": 2, "long_prompt": {"above": 200_000, "input": 3, "output": 4}}
    prices = parse(Prices, table)
    assert prices.dollars(Usage(100_000, 1_000_000, 50_000, 50_000)) == pytest.approx(2.2)
    assert prices.dollars(Usage(100_000, 1_000_000, 100_000, 100_000)) == pytest.approx(4.9)


async def test_a_bill_is_preferred_to_prices(autojump_clock):
    async with session(endpoint(prices=PRICES), Provider(thousand, dialect="openrouter")) as model:
        await model.play(1)
    charge = model.record.of(Replied)[0].charge
    assert charge == Charge(Usage(500, 50, 500), pytest.approx(0.00105), "billed", "Upstream")


async def test_a_local_model_without_prices_has_tokens_and_an_unknown_cost(autojump_clock):
    play = (await spent_on(1, Provider(thousand))).play
    assert (play.tokens, play.cost_usd, play.cost_source) == (1050, None, None)


@pytest.mark.parametrize("api", APIS)
async def test_one_reply_without_usage_makes_the_totals_unknown_but_counts_toward_the_cap(
    autojump_clock, api
):
    answers = iter([Answer("One.", prompt_tokens=1000), Answer("Two.", usage=False)])
    spending = await spent_on(2, Provider(lambda _: next(answers)), api, prices=PRICES)
    assert (spending.play.tokens, spending.play.cost_usd) == (None, None)
    assert spending.committed_usd > EACH + 0.1


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize(
    ("fault", "cost", "estimated"),
    [
        (Fault("broken"), EACH, True),
        (Fault(status=500), EACH, True),
        (Fault(status=429), EACH, False),
    ],
)
async def test_a_failure_without_usage_is_estimated_apart(
    autojump_clock, api, fault, cost, estimated
):
    spending = await spent_on(1, Provider(thousand, faults={0: fault}), api, prices=PRICES)
    assert (spending.play.tokens, spending.play.cost_usd) == (1050, pytest.approx(cost))
    assert (spending.play.estimated_usd > 0) == estimated
    assert spending.committed_usd == pytest.approx(cost + spending.play.estimated_usd)


async def test_a_failure_with_usage_is_paid_for(autojump_clock):
    answers = iter([Answer("", prompt_tokens=1000), Answer("Fine.", prompt_tokens=1000)])
    play = (await spent_on(1, Provider(lambda _: next(answers)), prices=PRICES)).play
    assert (play.cost_usd, play.estimated_usd, play.failures) == (pytest.approx(2 * EACH), 0, 1)


async def test_a_request_killed_in_flight_stays_counted_after_the_resume(autojump_clock):
    source, provider = endpoint(prices=PRICES), Provider(thousand, {0: Fault("slow", seconds=99)})
    async with session(source, provider) as model:
        with trio.move_on_after(1):
            await model.play(1)
    async with session(source, provider, model.record) as model:
        await model.ask()
    play = model.record.spending.play
    assert play.estimated_usd == model.record.of(RequestStarted)[0].estimated_dollars > 0
    assert play.cost_usd == pytest.approx(EACH)


async def test_the_cap_is_passed_by_one_request_holds_on_resume_and_may_be_raised(autojump_clock):
    source, provider, record = endpoint(prices=PRICES), Provider(thousand), None
    for cap, requests in (3.5 * EACH, 4), (3.5 * EACH, 4), (5.5 * EACH, 6):
        async with session(source, provider, record, max_cost_usd=cap) as model:
            with pytest.raises(Ended, match="max_cost_usd") as caught:
                await model.play(10)
        record = model.record
        assert (caught.value.ending.cause, provider.count) == (Cause.COST_CAP, requests)


async def test_retries_cannot_spend_past_the_cap(autojump_clock):
    provider = Provider(faults=lambda *_: Fault("broken"))
    async with session(endpoint(prices=PRICES), provider, max_cost_usd=0.15) as model:
        with pytest.raises(Ended, match="cost cap"):
            await model.prepare()
    assert provider.count == 2


async def test_behind_a_router_failures_are_estimated_from_its_earlier_bills(autojump_clock):
    provider = Provider(thousand, {1: Fault("broken")}, dialect="openrouter")
    assert (await spent_on(2, provider, openrouter=True)).play.estimated_usd > 0.001


async def test_a_router_that_never_bills_does_not_run_on_uncapped(autojump_clock):
    source = endpoint(base_url="https://gateway.invalid/v1", openrouter=True)
    provider = Provider(looker)
    async with session(source, provider, max_cost_usd=50) as model:
        with pytest.raises(Ended, match="reports no cost"):
            await model.play(10)
    assert provider.count == 3


async def test_the_interview_is_kept_apart_and_still_capped(autojump_clock):
    source = endpoint(prices=PRICES)
    async with session(source, Provider(thousand), max_cost_usd=1.5 * EACH) as model:
        await model.play(1)
        await model.ask(say("Well?"), purpose=Purpose.INTERVIEW)
        with pytest.raises(Ended, match="cost cap"):
            await model.ask(say("And?"), purpose=Purpose.REFLECTION)
    spending = model.record.spending
    assert spending.play.cost_usd == spending.interview.cost_usd == pytest.approx(EACH)


async def test_an_allowance_is_asked_before_each_request_and_may_refuse(autojump_clock):
    asked = []

    async def allowance(spent, estimate):
        asked.append((spent, estimate > 0))
        return len(asked) < 3

    provider = Provider(thousand)
    async with session(endpoint(prices=PRICES), provider, allowance=allowance) as model:
        with pytest.raises(Ended) as caught:
            await model.play(5)
    assert (caught.value.ending.cause, provider.count) == (Cause.COST_CAP, 2)
    assert asked == [(pytest.approx(n * EACH), True) for n in range(3)]
