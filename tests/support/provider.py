"""A strict stand-in for a model provider, in all three wire formats.

It refuses what the providers refuse (see `provider_rules`). A *brain* says what it answers, and
`faults` says what goes wrong. In process, which suits the mock clock:

    provider = Provider(ScriptBrain(script), faults=one_in(5))
    await run_model(inbox, source=endpoint("anthropic"), transport=provider.transport(), ...)

As a real server on loopback, for a subprocess or the real clock:

    with serving(Provider(ScriptBrain(script), key="sk-test-...")) as server:
        run("episode", config, "--set", f"model.base_url={server.base_url('anthropic')}", ...)

Afterwards `provider.requests` holds what it accepted, and `provider.refusals` why it refused.
"""

import itertools
import json
import math
import threading

import attrs
import httpx
import trio

from actors.model.context.handoff import HANDOFF_INSTRUCTION
from actors.model.endpoint import PATHS, resolve
from actors.model.settings import ModelSettings
from tests.support.provider_rules import Refusal, read_request
from tests.support.provider_server import serving
from tests.support.provider_streams import Answer, error_body, error_event, events_of
from tools.fields import parse

__all__ = ["APIS", "Answer", "Fault", "Provider", "ScriptBrain", "endpoint", "one_in", "serving"]

APIS = tuple(PATHS)
HANDOFF = "Handoff: the town is growing as planned. Keep building, and watch the food."


def endpoint(api="openai-chat", key=None, **settings):
    """An endpoint for use with `Provider.transport`, which opens no socket."""
    base_url = "http://127.0.0.1:9" + ("" if api == "anthropic" else "/v1")
    table = {"api": api, "id": "test-model", "base_url": base_url, **settings}
    if key:
        table["api_key_env"] = "TEST_KEY"
    return resolve(parse(ModelSettings, table), math.inf, {"TEST_KEY": key or ""})


@attrs.frozen
class Fault:
    """`how` is one of:

    status   an HTTP error, with `status`, `message` and `headers`
    reset    the connection drops before any answer
    broken   it drops in the middle of the stream
    short    the stream ends cleanly, but before its last event
    error    an error event in the middle of the stream
    silence  one token, then only keep-alive comments
    empty    a whole reply with nothing in it
    slow     a good reply whose first token takes `seconds`
    """

    how: str = "status"
    status: int = 500
    message: str = "Something went wrong."
    headers: dict = attrs.Factory(dict)
    seconds: float = 0


PASSING_FAULTS = (
    Fault(status=529, message="Overloaded"),
    Fault("broken"),
    Fault(status=429, message="Slow down.", headers={"retry-after": "1"}),
    Fault("error"),
    Fault("reset"),
    Fault("short"),
    Fault("empty"),
)


def one_in(period, faults=PASSING_FAULTS):
    """Each of `faults` in turn, in every `period`th request."""
    cycle = itertools.cycle(faults)
    return lambda number, request: next(cycle) if number % period == period - 1 else None


class ScriptBrain:
    """Plays a `Script` from what is on the wire. Asked again for a turn, it answers the same."""

    def __init__(self, script):
        self._script = script
        self._turns = []
        self._preparation = []

    def __call__(self, request):
        if request.last_text.endswith(HANDOFF_INSTRUCTION):
            return Answer(HANDOFF)
        if not request.replies:
            self._preparation = request.news
            return Answer("I have read it.\nBEGIN")
        headings = [line for line in request.last_text.splitlines() if line.startswith("## ")]
        if headings:
            return Answer("\n".join(f"{line}\nThe stand-in's answer." for line in headings))
        last = request.replies[-1]
        turn = int(last.split()[1]) if last.startswith("Turn ") else 0
        if turn == len(self._turns):
            news = request.news if turn else self._preparation + request.news
            self._turns.append(tuple(self._script.play(news)))
        return Answer(f"Turn {turn + 1}", self._turns[turn])


@attrs.frozen
class Outgoing:
    """An HTTP response. A step is bytes to send, seconds to wait, or None to drop the line."""

    status: int | None
    headers: dict = attrs.Factory(dict)
    steps: object = ()


@attrs.define
class Provider:
    brain: object = lambda request: Answer("BEGIN")  # Request -> Answer
    faults: object = None  # {number: Fault}, from 0; or (number, request) -> Fault or None
    key: str | None = None  # a wrong one is refused, and echoed in the refusal
    model: str | None = None  # the only name that it knows
    dialect: str = "plain"  # of chat: "plain", "kimi", "vllm" or "openrouter"
    vision: bool = True
    tools: bool = True
    window: float = math.inf  # tokens
    cuts_prompts: bool = False  # past the window, silently, as Ollama does
    most_images: int = 100
    most_bytes: int = 32_000_000
    keep: bool = True  # False if `requests` would grow too large
    requests: list = attrs.Factory(list)
    refusals: list = attrs.Factory(list)
    count: int = 0
    _lock: threading.Lock = attrs.Factory(threading.Lock)

    def transport(self):
        return _Transport(self)

    def respond(self, path, headers, raw):
        api = next((api for api, end in PATHS.items() if path in (end, "/v1" + end)), None)
        with self._lock:
            try:
                if api is None:
                    raise Refusal(f"Unknown path {path}", 404)
                request = read_request(api, headers, raw, self.dialect)
                self._admit(request)
            except Refusal as refusal:
                self.refusals.append(refusal.message)
                return _error(api, refusal.status, refusal.message)
            number, self.count = self.count, self.count + 1
            if self.keep:
                self.requests.append(request)
            faults = self.faults or {}
            fault = faults(number, request) if callable(faults) else faults.get(number)
            return self._answer(request, number, fault or Fault("none"))

    def _admit(self, request):
        headers, api = request.headers, request.api
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        given = headers.get("x-api-key", "") if api == "anthropic" else bearer
        if self.key and given != self.key:
            raise Refusal(f"Incorrect API key provided: {given}", 401)
        if self.model and request.body["model"] != self.model:
            raise Refusal(f"The model `{request.body['model']}` does not exist.", 404)
        if request.body.get("tools") and not self.tools:
            raise Refusal("This model does not support tools.")
        if request.images and not self.vision:
            raise Refusal("This model does not support image input.")
        if len(request.raw) > self.most_bytes:
            raise Refusal("Request exceeds the maximum allowed number of bytes.", 413)
        if request.images > self.most_images:
            raise Refusal(f"At most {self.most_images} image(s) may be provided in one prompt.")
        if request.tokens > self.window and not self.cuts_prompts:
            wording = "prompt is too long" if api == "anthropic" else "maximum context length"
            raise Refusal(f"{wording}: {request.tokens} tokens > {self.window}")

    def _answer(self, request, number, fault):
        if fault.how == "status":
            return _error(request.api, fault.status, fault.message, fault.headers)
        if fault.how == "reset":
            return Outgoing(None)
        answer = Answer("", thinking="") if fault.how == "empty" else self.brain(request)
        tokens = min(request.tokens, self.window)
        events = events_of(request, answer, number, tokens, self.dialect)
        half = events[: max(3, len(events) // 2)]
        steps = {
            "broken": [*half, None],
            "short": events[:-1],
            "error": [*half, error_event(request.api, fault.message)],
            "silence": itertools.chain(half, itertools.cycle([1.0, b": ping\n\n"])),
            "slow": [events[0], float(fault.seconds), *events[1:]],
        }.get(fault.how, events)
        return Outgoing(200, {"content-type": "text/event-stream"}, steps)


def _error(api, status, message, headers=None):
    body = json.dumps(error_body(api, status, message)).encode()
    return Outgoing(status, {"content-type": "application/json", **(headers or {})}, [body])


@attrs.frozen
class _Transport(httpx.AsyncBaseTransport):
    provider: object  # anything with `respond`

    async def handle_async_request(self, request):
        await trio.lowlevel.checkpoint()
        raw = await request.aread()
        assert int(request.headers["content-length"]) == len(raw)
        outgoing = self.provider.respond(request.url.path, dict(request.headers), raw)
        if outgoing.status is None:
            raise httpx.RemoteProtocolError("Server disconnected without sending a response.")
        stream = _Steps(iter(outgoing.steps))
        return httpx.Response(outgoing.status, headers=outgoing.headers, stream=stream)


@attrs.frozen
class _Steps(httpx.AsyncByteStream):
    steps: object

    def __aiter__(self):
        return self

    async def __anext__(self):
        for step in self.steps:
            if step is None:
                raise httpx.ReadError("Connection reset by peer")
            if isinstance(step, bytes):
                return step
            await trio.sleep(step)
        raise StopAsyncIteration
