"""A request, tried until it is answered or it is clear that it will not be."""

import contextlib
import itertools
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Protocol

import attrs
import trio

from actors.endings import Cause, Ended
from actors.model.asking import Purpose
from actors.model.connection import Connection, Transport
from actors.model.endpoint import Endpoint
from actors.model.events import Charge, Delta, Replied, RequestFailed
from actors.model.messages import Reply
from actors.model.wire import WIRES
from actors.model.wire.failures import Failure, Kind
from actors.model.wire.format import Wire
from actors.model.wire.reader import Reader

RETRY_SECONDS = (2, 4, 8, 16, 30)
LONGEST_WAIT_SECONDS = 300


class Witness(Protocol):
    """Is told of each try, and may end the request by raising."""

    async def starting(self, request: "Request") -> None: ...

    async def failed(self, event: RequestFailed) -> None: ...

    def show(self, delta: Delta) -> None: ...


@attrs.frozen
class Request:
    kind: Purpose
    body: Sequence[bytes]
    tokens: int  # an estimate
    vet: Callable[[Reply], None] | None = None  # raises `Failure` if the reply must not be used

    @property
    def size(self) -> int:
        return sum(map(len, self.body))


class Overflow(Exception):
    """The provider finds the request too big. A smaller one may do."""

    def __init__(self, words: str, *, in_tokens: bool) -> None:
        super().__init__(words)
        self.in_tokens = in_tokens


class StaleReasoning(Ended):
    """A refusal of earlier reasoning, as when a router changes upstream. It may do without."""


@attrs.frozen
class Client:
    endpoint: Endpoint
    wire: Wire
    _connection: Connection
    _waits: Sequence[float]

    async def send(self, request: Request, witness: Witness) -> Replied:
        """Raises `Overflow`, or `Ended` with the provider's own words."""
        for attempt in itertools.count(1):
            await witness.starting(request)
            reader, started = self.wire.reader(witness.show), trio.current_time()
            try:
                reply = await self._try(request, reader)
            except Failure as caught:
                failure = caught
            else:
                first = None if reader.begun is None else (reader.begun - started) * 1000
                return Replied(request.kind, reply, self._charge(reader), _ms_since(started), first)
            wait, words = self._wait(failure, attempt), self._redacted(failure.words)
            await witness.failed(
                RequestFailed(
                    request.kind,
                    attempt,
                    words,
                    self._charge(reader),
                    _ms_since(started),
                    None if wait is None else wait * 1000,
                    failure.billable,
                )
            )
            if wait is None:
                break
            await trio.sleep(wait)
        raise self._giving_up(failure, words, attempt)

    async def _try(self, request: Request, reader: Reader) -> Reply:
        await self._connection.post(request.body, reader)
        reply = reader.reply(self.endpoint.author)
        if request.vet:
            request.vet(reply)
        return reply

    def _wait(self, failure: Failure, attempt: int) -> float | None:
        if failure.kind != Kind.PASSING or attempt > len(self._waits):
            return None
        wait = max(self._waits[attempt - 1], failure.retry_after or 0)
        return wait if wait <= LONGEST_WAIT_SECONDS else None

    def _giving_up(self, failure: Failure, words: str, attempts: int) -> Exception:
        host = self.endpoint.host
        match failure.kind:
            case Kind.TOO_LONG | Kind.TOO_LARGE:
                return Overflow(words, in_tokens=failure.kind == Kind.TOO_LONG)
            case Kind.CUT:
                return Ended(Cause.CONTEXT, words)
            case Kind.QUOTA:
                return Ended(Cause.QUOTA, f"The quota or credit at {host} is spent. {words}")
            case Kind.REFUSED | Kind.STALE_REASONING:
                refusal = Ended if failure.kind == Kind.REFUSED else StaleReasoning
                return refusal(Cause.PROVIDER_REFUSED, f"{host} refused the request. {words}")
        if (asked := failure.retry_after or 0) > LONGEST_WAIT_SECONDS:
            detail = f"{host} asks for a wait of {asked / 60:,.0f} minutes. {words}"
            return Ended(Cause.PROVIDER_OUTAGE, detail)
        times = "once" if attempts == 1 else f"{attempts} times in a row"
        return Ended(Cause.PROVIDER_OUTAGE, f"{host} failed {times}. {words}")

    def _charge(self, reader: Reader) -> Charge:
        usage, prices = reader.usage, self.endpoint.settings.prices
        if reader.billed is not None:
            return Charge(usage, reader.billed, "billed", reader.upstream)
        if usage and prices:
            return Charge(usage, prices.dollars(usage), "prices", reader.upstream)
        return Charge(usage, upstream=reader.upstream)

    def _redacted(self, words: str) -> str:
        for secret in self.endpoint.secrets:
            words = words.replace(secret, "[redacted]")
        return words


@contextlib.asynccontextmanager
async def open_client(
    endpoint: Endpoint,
    run_id: str,
    transport: Transport | None = None,
    waits: Sequence[float] = RETRY_SECONDS,
) -> AsyncIterator[Client]:
    wire = WIRES[endpoint.settings.api](endpoint, run_id)
    async with contextlib.aclosing(Connection(endpoint, wire.headers(), transport)) as connection:
        yield Client(endpoint, wire, connection, waits)


def _ms_since(started: float) -> float:
    return (trio.current_time() - started) * 1000
