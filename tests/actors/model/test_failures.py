"""Retries, silence, refusals and quotas, on the mock clock."""

import email.utils
import itertools
import json
import socket
import time

import pytest
import trio

from actors.endings import Cause, Ended
from actors.model.events import Delta, Replied, RequestFailed, RequestStarted
from actors.model.one_off import ask_once
from actors.model.wire.failures import Kind, from_status, from_stream
from tests.support.provider import APIS, Answer, Fault, Outgoing, Provider, endpoint, serving
from tests.support.provider_session import Record, looker, say, session
from tests.support.provider_streams import event

every_api = pytest.mark.parametrize("api", APIS)
KEY = "sk-test-0123456789abcdef"
STREAM = {"content-type": "text/event-stream"}


class Canned(Provider):
    """Answers every request with `outgoing()`."""

    def __init__(self, outgoing):
        super().__init__()
        self.outgoing = outgoing

    def respond(self, path, headers, raw):
        self.count += 1
        return self.outgoing()


async def ending_of(source, provider):
    async with session(source, provider) as model:
        with pytest.raises(Ended) as caught:
            await model.ask(*model.results())
    return caught.value.ending, model.record


@every_api
@pytest.mark.parametrize("how", ["status", "reset", "broken", "short", "error", "empty"])
async def test_a_passing_fault_is_retried_with_the_same_bytes(autojump_clock, api, how):
    provider = Provider(faults={0: Fault(how)})
    async with session(endpoint(api), provider) as model:
        assert (await model.prepare()).text == "BEGIN"
    assert trio.current_time() == 2
    assert provider.requests[0].raw == provider.requests[1].raw
    kinds = [type(event) for event in model.record.events[1:]]
    assert kinds == [RequestStarted, RequestFailed, RequestStarted, Replied]
    assert model.record.durable == model.record.of(Replied)


async def test_an_outage_is_tried_six_times_and_then_stops_in_the_providers_words(autojump_clock):
    provider = Provider(faults=lambda *_: Fault(status=529, message="Overloaded"))
    ending, record = await ending_of(endpoint(), provider)
    waits = [event.retry_in_ms for event in record.of(RequestFailed)]
    assert waits == [2000, 4000, 8000, 16_000, 30_000, None]
    assert ending.cause == Cause.PROVIDER_OUTAGE
    assert "HTTP 529: Overloaded" in ending.detail
    assert record.spending.play.retry_ms == 60_000


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "45"}, 45),
        ({"retry-after": "300"}, 300),
        ({"retry-after-ms": "7500", "retry-after": "45"}, 7.5),
        ({"retry-after": "0"}, 2),
        ({"retry-after": "soon"}, 2),
        ({"retry-after": "nan"}, 2),
        ({"retry-after": "Mon, 01 Jan 2001 00:00:00 GMT"}, 2),
    ],
)
async def test_retry_after_is_honoured(autojump_clock, headers, seconds):
    async with session(endpoint(), Provider(faults={0: Fault(status=429, headers=headers)})) as m:
        await m.prepare()
    assert trio.current_time() == seconds


def test_retry_after_may_be_a_date():
    date = email.utils.formatdate(time.time() + 200, usegmt=True)
    assert 100 < from_status(429, {"retry-after": date}, "").retry_after <= 200


async def test_a_wait_of_over_five_minutes_stops_at_once(autojump_clock):
    provider = Provider(faults={0: Fault(status=429, headers={"retry-after": "3600"})})
    ending, _ = await ending_of(endpoint(), provider)
    assert (ending.cause, trio.current_time()) == (Cause.PROVIDER_OUTAGE, 0)
    assert "60 minutes" in ending.detail


@every_api
async def test_one_token_and_then_only_pings_is_given_up_after_two_minutes(autojump_clock, api):
    provider = Provider(lambda _: Answer("BEGIN", thinking=""), faults={0: Fault("silence")})
    async with session(endpoint(api), provider) as model:
        await model.prepare()
    (failed,) = model.record.of(RequestFailed)
    assert failed.duration_ms == 120_000
    assert "silence_seconds" in failed.error


@every_api
@pytest.mark.parametrize(("settings", "tries"), [({}, 1), ({"first_token_seconds": 60}, 2)])
async def test_a_local_model_may_take_minutes_to_its_first_token(
    autojump_clock, api, settings, tries
):
    provider = Provider(faults={0: Fault("slow", seconds=900)})
    async with session(endpoint(api, **settings), provider) as model:
        await model.prepare()
    assert provider.count == tries
    assert model.record.of(Replied)[0].first_delta_ms == (900_000 if tries == 1 else 0)


def text_chunk(text):
    return event({"choices": [{"delta": {"content": text}}]})


async def test_a_slow_reply_that_keeps_coming_is_waited_for(autojump_clock):
    steps = [*[text_chunk("a"), 100.0] * 30, b"data: [DONE]\n\n"]
    async with session(endpoint(), Canned(lambda: Outgoing(200, STREAM, steps))) as model:
        assert (await model.prepare()).text == "a" * 30


@pytest.mark.parametrize("after", [[None], itertools.cycle([0.25, b": ping\n\n"])])
async def test_a_whole_reply_counts_whatever_the_connection_does_next(autojump_clock, after):
    steps = itertools.chain([text_chunk("Whole."), b"data: [DONE]\n\n"], after)
    async with session(endpoint(), Canned(lambda: Outgoing(200, STREAM, steps))) as model:
        assert (await model.prepare()).text == "Whole."
    assert trio.current_time() <= 1


async def test_a_whole_reply_is_recorded_if_the_caller_gives_up_before_the_stream_closes(
    autojump_clock,
):
    steps = [text_chunk("Whole."), b"data: [DONE]\n\n", 60.0]
    async with session(endpoint(), Canned(lambda: Outgoing(200, STREAM, steps))) as model:
        with trio.move_on_after(0.5):
            await model.prepare()
    assert model.record.of(Replied)


async def test_watchers_get_all_the_text_at_a_bounded_rate(autojump_clock):
    steps = [*[text_chunk("a"), 0.002] * 1000, b"data: [DONE]\n\n"]
    async with session(endpoint(), Canned(lambda: Outgoing(200, STREAM, steps))) as model:
        await model.prepare()
    assert "".join(delta.text for delta in model.record.shown) == "a" * 1000
    assert 5 <= len(model.record.shown) <= 12
    assert not model.record.of(Delta)


async def test_a_reply_that_never_ends_is_given_up_by_its_size(autojump_clock):
    provider = Canned(lambda: Outgoing(200, STREAM, itertools.cycle([b"x" * (1 << 20), 0.0])))
    ending, _ = await ending_of(endpoint(max_tokens=16), provider)
    assert "passed 4 MB" in ending.detail


@every_api
@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({"key": "sk-another"}, "HTTP 401: Incorrect API key provided: [redacted]"),
        ({"model": "other"}, "HTTP 404: The model `test-model` does not exist. (Check model.id"),
        ({"tools": False}, "does not support tools"),
        ({"vision": False}, "does not support image input"),
    ],
)
async def test_a_refusal_stops_at_once_in_the_providers_words(autojump_clock, api, limits, words):
    ending, record = await ending_of(endpoint(api, key=KEY), Provider(**limits))
    assert (ending.cause, trio.current_time()) == (Cause.PROVIDER_REFUSED, 0)
    assert words in ending.detail
    assert KEY not in repr((ending, record.events))


async def test_a_redirect_is_not_followed(autojump_clock):
    provider = Canned(lambda: Outgoing(307, {"location": "http://127.0.0.1:9/moved"}))
    ending, _ = await ending_of(endpoint(key=KEY), provider)
    assert (ending.cause, provider.count) == (Cause.PROVIDER_REFUSED, 1)
    assert "/moved" in ending.detail


async def test_a_web_page_in_place_of_a_stream_points_to_base_url(autojump_clock):
    page = Outgoing(200, {"content-type": "text/html"}, [b"<h1>Welcome\x1b[2J</h1>"])
    ending, _ = await ending_of(endpoint(), Canned(lambda: page))
    assert ending.cause == Cause.PROVIDER_REFUSED
    assert ending.detail.endswith("check base_url. It says: Welcome [2J")


async def test_an_error_body_under_status_200_is_read_as_an_error(autojump_clock):
    body = b'{"error": {"code": 402, "message": "Insufficient credits"}}'
    ending, _ = await ending_of(endpoint(), Canned(lambda: Outgoing(200, {}, [body])))
    assert ending.cause == Cause.QUOTA


def error(message, **fields):
    return json.dumps({"error": {"message": message, **fields}})


@pytest.mark.parametrize(
    ("status", "headers", "body", "kind"),
    [
        *[(status, {}, "", Kind.PASSING) for status in (408, 409, 429, 500, 502, 503, 529)],
        *[(status, {}, "", Kind.REFUSED) for status in (400, 401, 403, 404, 422)],
        (400, {"x-should-retry": "true"}, "", Kind.PASSING),
        (500, {"x-should-retry": "false"}, "", Kind.REFUSED),
        (402, {}, error("Insufficient credits"), Kind.QUOTA),
        (402, {"retry-after": "5"}, error("Too much is in flight"), Kind.PASSING),
        (429, {}, error("You exceeded your quota", code="insufficient_quota"), Kind.QUOTA),
        (400, {}, error("Your credit balance is too low to access the API"), Kind.QUOTA),
        (400, {}, error("Too long", code="context_length_exceeded"), Kind.TOO_LONG),
        (400, {}, error("Your input exceeds the context window of this model"), Kind.TOO_LONG),
        (400, {}, error("This model's maximum context length is 8192"), Kind.TOO_LONG),
        (400, {}, error("prompt is too long: 210000 tokens > 200000"), Kind.TOO_LONG),
        (400, {}, error("Your request exceeded model token limit: 262144"), Kind.TOO_LONG),
        (400, {}, error("Try less", type="exceed_context_size_error"), Kind.TOO_LONG),
        (413, {}, "<html>Request Entity Too Large</html>", Kind.TOO_LARGE),
        (400, {}, error("At most 4 image(s) may be provided in one prompt."), Kind.TOO_LARGE),
        (400, {}, error("At most 0 image(s) may be provided in one prompt."), Kind.REFUSED),
        (500, {}, error("image input is not supported - hint: provide mmproj"), Kind.REFUSED),
    ],
)
def test_a_status_and_its_words_decide_the_kind_of_failure(status, headers, body, kind):
    assert from_status(status, headers, body).kind == kind


@pytest.mark.parametrize(
    ("inside", "kind"),
    [
        ("upstream hiccup", Kind.PASSING),
        ({"type": "overloaded_error", "message": "Overloaded"}, Kind.PASSING),
        ({"code": 502, "message": "Provider returned error"}, Kind.PASSING),
        ({"code": 401, "message": "No auth"}, Kind.REFUSED),
        ({"type": "invalid_request_error", "code": "context_length_exceeded"}, Kind.TOO_LONG),
        ({"code": "insufficient_quota", "message": "Pay up"}, Kind.QUOTA),
    ],
)
def test_an_error_inside_a_stream_is_sorted_alike(inside, kind):
    assert from_stream(inside).kind == kind


def test_openrouters_upstream_words_are_kept():
    body = error("Provider returned error", metadata={"raw": "No vision here."})
    assert from_status(400, {}, body).words.endswith("Provider returned error: No vision here.")


async def test_a_journal_that_cannot_write_stops_the_run_before_a_request(autojump_clock):
    async def full_disk(event):
        raise Ended(Cause.DISK, "No space left.")

    provider = Provider()
    async with session(endpoint(), provider, Record(before_write=full_disk)) as model:
        with pytest.raises(Ended, match="No space"):
            await model.prepare()
    assert provider.count == 0


@every_api
async def test_a_caller_that_gives_up_closes_the_request_and_may_ask_again(autojump_clock, api):
    provider = Provider(looker, faults={1: Fault("slow", seconds=500)})
    async with session(endpoint(api), provider) as model:
        await model.prepare()
        with trio.move_on_after(10):
            await model.ask(say("First."))
        await model.ask(say("Second."))
    assert trio.current_time() == 10
    assert provider.requests[-1].last_text == "First.\nSecond."


async def test_a_reply_that_has_arrived_is_recorded_even_if_the_caller_then_gives_up(
    autojump_clock,
):
    async def slow_disk(event):
        await trio.sleep(5 if isinstance(event, Replied) else 0)

    async with session(endpoint(), Provider(), Record(before_write=slow_disk)) as model:
        with trio.move_on_after(1) as scope:
            await model.prepare()
    assert scope.cancelled_caught
    assert model.record.of(Replied)


async def test_a_hosted_model_is_reached_through_the_proxy_that_the_environment_names(monkeypatch):
    with serving(Provider(looker)) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("no_proxy", "")
        hosted = endpoint(base_url="http://model.invalid/v1")
        with pytest.raises(Ended, match=f"Unknown path {hosted.url}"):  # as a proxy is asked
            await ask_once(hosted, (), waits=())


async def test_a_local_model_is_reached_whatever_the_environment_says_of_the_network(monkeypatch):
    with serving(Provider(looker)) as server:
        monkeypatch.setenv("http_proxy", "http://127.0.0.1:9")
        monkeypatch.setenv("SSL_CERT_FILE", "long-gone.pem")
        local = endpoint(base_url=server.base_url())
        assert (await ask_once(local, (), waits=())).message.text == "BEGIN"


async def test_a_model_is_reached_where_sockets_lack_the_option_for_large_uploads(monkeypatch):
    monkeypatch.setattr(socket, "TCP_NOTSENT_LOWAT", 9999, raising=False)  # no kernel knows this
    with serving(Provider(looker)) as server:
        local = endpoint(base_url=server.base_url())
        assert (await ask_once(local, (), waits=())).message.text == "BEGIN"
