"""One streamed POST. This is the only module that imports httpx."""

import contextlib
import socket
import sys
import urllib.request
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any

import attrs
import httpx
import trio

from actors.model.endpoint import Endpoint
from actors.model.wire.failures import Failure, Kind, from_status, from_stream, words_in
from actors.model.wire.reader import Reader
from actors.model.wire.sse import EventSplitter

Transport = httpx.AsyncBaseTransport

_CONNECT_SECONDS = 30
# After its last event a stream is read to its end, so that the connection can be used again.
_DRAIN_SECONDS = 1
_DEADLINE_STEP_SECONDS = 0.01  # tokens come in bursts, and moving a deadline is not free
_UNSENT_BYTES = 4 << 20
_SPARE_REPLY_BYTES = 4 << 20
_REPLY_BYTES_PER_TOKEN = 512  # each may come in an event of its own
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL)


class Connection:
    def __init__(
        self, endpoint: Endpoint, headers: Mapping[str, str], transport: Transport | None
    ) -> None:
        self._endpoint = endpoint
        self._client = httpx.AsyncClient(
            headers={
                "content-type": "application/json",
                "accept-encoding": "identity",  # so that the limit on a reply's size is real
                "user-agent": "arena-harness",
                **headers,
            },
            transport=transport or _direct_transport(endpoint),
            # A keep-alive comment would defeat a read timeout, so `post` keeps its own deadline.
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
            follow_redirects=False,  # the key goes to the configured address and nowhere else
            trust_env=not endpoint.loopback,  # a proxy cannot reach this machine's loopback
        )

    async def aclose(self) -> None:
        await self._client.aclose()

    async def post(self, body: Sequence[bytes], reader: Reader) -> None:
        """Feed the answer's events to `reader`. Raises `Failure` unless the reply came whole."""
        patience = self._endpoint.first_token_seconds
        with trio.move_on_after(patience) as deadline:
            try:
                await self._stream(body, reader, deadline)
            except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
                if not reader.ended:
                    raise self._broken(error) from None
        if reader.failure:
            raise reader.failure
        if reader.ended:
            return
        if not deadline.cancelled_caught:
            raise Failure(Kind.PASSING, "The stream ended before its last event.")
        if reader.begun is not None:
            seconds = self._endpoint.settings.silence_seconds
            raise Failure(Kind.PASSING, f"Silence for {seconds:g} s (model.silence_seconds).")
        raise Failure(Kind.PASSING, f"No reply in {patience:g} s (model.first_token_seconds).")

    async def _stream(
        self, body: Sequence[bytes], reader: Reader, deadline: trio.CancelScope
    ) -> None:
        settings = self._endpoint.settings
        headers = {"content-length": str(sum(map(len, body)))}
        posting = self._client.stream(
            "POST", self._endpoint.url, content=_one_by_one(body), headers=headers
        )
        async with posting as response:
            limit = _SPARE_REPLY_BYTES + _REPLY_BYTES_PER_TOKEN * settings.max_tokens
            assert isinstance(response.stream, httpx.AsyncByteStream)
            response.stream = _Download(response.stream, limit, reader, deadline)
            await _expect_events(response)
            events = EventSplitter()
            # Leaving this loop early would abandon httpx's generators, so only `deadline` does.
            async for chunk in response.aiter_bytes():
                self._hear(events.feed(chunk), reader, deadline)
            self._hear(events.feed(b""), reader, deadline)

    def _hear(self, events: list[str], reader: Reader, deadline: trio.CancelScope) -> None:
        for data in events:
            if reader.ended:
                return
            before = reader.progressed_at
            reader.feed(data)
            if reader.ended:
                deadline.deadline = trio.current_time() + _DRAIN_SECONDS
                deadline.shield = True  # it is paid for, so it outlives a caller that gives up
            elif reader.progressed_at // _DEADLINE_STEP_SECONDS > before // _DEADLINE_STEP_SECONDS:
                deadline.deadline = reader.progressed_at + self._endpoint.settings.silence_seconds

    def _broken(self, error: Exception) -> Failure:
        words = words_in(str(error) or type(error).__name__)
        if isinstance(error, _NEVER_SENT):
            hopeless = isinstance(error, httpx.InvalidURL) or "CERTIFICATE_VERIFY_FAILED" in words
            hint = " Is its server running?" if self._endpoint.loopback else ""
            words = f"Could not connect to {self._endpoint.base_url} ({words}).{hint}"
            return Failure(Kind.REFUSED if hopeless else Kind.PASSING, words, billable=False)
        return Failure(Kind.PASSING, f"The connection broke: {words}")


def _direct_transport(endpoint: Endpoint) -> Transport | None:
    """One that uploads in large steps. None leaves it to httpx, which alone follows proxy settings.

    Trio lets the kernel hold only 16 KB that is unsent, and a request is megabytes of pictures.
    """
    if sys.platform != "linux" or (urllib.request.getproxies() and not endpoint.loopback):
        return None
    options: list[Any] = [(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)]
    if endpoint.loopback:  # where the system's choice is BBR, it paces even a link that is no link
        options.append((socket.IPPROTO_TCP, socket.TCP_CONGESTION, b"reno"))
    try:
        with socket.socket() as trial:
            for option in options:
                trial.setsockopt(*option)
    except OSError:  # a layer that imitates Linux may lack one, and httpx would fail to connect
        return None
    return httpx.AsyncHTTPTransport(socket_options=options, trust_env=not endpoint.loopback)


async def _expect_events(response: httpx.Response) -> None:
    if response.is_success and "text/event-stream" in response.headers.get("content-type", ""):
        return
    await response.aread()
    if not response.is_success:
        raise from_status(response.status_code, response.headers, response.text)
    with contextlib.suppress(ValueError, RecursionError, KeyError, TypeError):
        if error := response.json()["error"]:
            raise from_stream(error)
    words = (
        f"The answer is not a stream of events; check base_url. It says: {words_in(response.text)}"
    )
    raise Failure(Kind.REFUSED if response.content.strip() else Kind.PASSING, words)


async def _one_by_one(pieces: Iterable[bytes]) -> AsyncIterator[bytes]:
    for piece in pieces:
        yield piece


@attrs.frozen
class _Download(httpx.AsyncByteStream):
    """Gives up on a reply that passes `limit` bytes."""

    stream: httpx.AsyncByteStream
    limit: int
    reader: Reader
    deadline: trio.CancelScope

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self.stream:
            size += len(chunk)
            if size <= self.limit:
                yield chunk
                continue
            if not self.reader.ended:
                words = f"The reply passed {self.limit >> 20} MB without ending."
                self.reader.fail(Failure(Kind.PASSING, words))
            self.deadline.cancel()

    async def aclose(self) -> None:
        await self.stream.aclose()
