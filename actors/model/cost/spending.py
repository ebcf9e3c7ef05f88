"""What a run has spent, as a fold over its events: the same live and when read back."""

import attrs

from actors.events import CallsReceived, Event
from actors.model.asking import Purpose
from actors.model.events import Charge, Compaction, Replied, RequestFailed, RequestStarted
from actors.model.messages import Usage


@attrs.define
class Account:
    """The totals of one group of requests."""

    usage: Usage = Usage()  # all that was reported, that of failed requests included
    known_usd: float = 0.0
    replies: int = 0
    failures: int = 0
    inference_ms: float = 0.0  # in requests that were answered
    retry_ms: float = 0.0  # in requests that failed, and in the waits after them
    _unmetered: int = 0  # replies without usage
    _unpriced: int = 0  # requests that were served at an unknown cost
    _sources: set[str] = attrs.Factory(set)
    _lost_usd: float = 0.0
    _in_flight_usd: float = 0.0

    @property
    def tokens(self) -> int | None:
        """None if a reply came without usage."""
        return None if self._unmetered else self.usage.total

    @property
    def cost_usd(self) -> float | None:
        """None unless the cost of every reply is known."""
        return None if self._unpriced else self.known_usd

    @property
    def cost_source(self) -> str | None:
        """One of "billed", "prices" and "free"; or "mixed"."""
        paid = self._sources - {"free"} or self._sources
        if self._unpriced or not paid:
            return None
        return min(paid) if len(paid) == 1 else "mixed"

    @property
    def estimated_usd(self) -> float:
        """For requests that ended without usage, were killed, or are still open."""
        return self._lost_usd + self._in_flight_usd

    def add(self, event: RequestStarted | Replied | RequestFailed) -> None:
        match event:
            case RequestStarted():
                self._lost_usd += self._in_flight_usd
                self._in_flight_usd = event.estimated_dollars or 0.0
            case Replied():
                self.replies += 1
                self.inference_ms += event.duration_ms
                self._unmetered += event.charge.usage is None
                self._settle(event.charge, served=True, billable=True)
            case RequestFailed():
                self.failures += 1
                self.retry_ms += event.duration_ms + (event.retry_in_ms or 0)
                served = event.charge.usage is not None
                self._settle(event.charge, served=served, billable=event.billable)

    def add_outside_turn(self) -> None:
        """What an outside agent spends is not told to us."""
        self._unmetered += 1
        self._unpriced += 1

    def _settle(self, charge: Charge, *, served: bool, billable: bool) -> None:
        if charge.usage:
            self.usage += charge.usage
        if charge.dollars is not None:
            self.known_usd += charge.dollars
            self._sources.add(charge.source or "prices")
        else:
            self._unpriced += served
            self._lost_usd += self._in_flight_usd if billable else 0.0
        self._in_flight_usd = 0.0


@attrs.define
class Spending:
    """`play` is what an episode reports. What follows the score is kept apart, but is capped."""

    play: Account = attrs.Factory(Account)  # preparation, turns and compactions
    interview: Account = attrs.Factory(Account)
    reflection: Account = attrs.Factory(Account)
    compactions: int = 0

    @property
    def committed_usd(self) -> float:
        """What counts against a cap: all that is known, and all that is estimated."""
        accounts = self.play, self.interview, self.reflection
        return sum(account.known_usd + account.estimated_usd for account in accounts)

    def add(self, event: Event) -> None:
        if isinstance(event, Replied | Compaction) and event.inherited:
            return
        if isinstance(event, RequestStarted | Replied | RequestFailed):
            self._account(event.kind).add(event)
        elif isinstance(event, Compaction):
            self.compactions += 1
        elif isinstance(event, CallsReceived):
            self.play.add_outside_turn()

    def _account(self, kind: Purpose) -> Account:
        apart = {Purpose.INTERVIEW: self.interview, Purpose.REFLECTION: self.reflection}
        return apart.get(kind, self.play)
