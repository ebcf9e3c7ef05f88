"""The cost cap: what the next request may cost, and whether it may be made."""

import math
from collections.abc import Awaitable, Callable

import attrs

from actors.endings import Cause, Ended
from actors.events import Event
from actors.model.cost.spending import Spending
from actors.model.endpoint import Endpoint
from actors.model.events import Replied
from actors.model.messages import Usage

# Given the dollars spent so far and the next request's estimate: may that request be made?
Allowance = Callable[[float, float], Awaitable[bool]]

_TYPICAL_OUTPUT_TOKENS = 1000
_BLIND_REPLIES = 3  # in a row, after which it is clear that no cost will be reported


@attrs.define
class Purse:
    endpoint: Endpoint
    cap_usd: float
    allowance: Allowance | None = None
    spending: Spending = attrs.Factory(Spending)
    _billed_per_token: float | None = None  # the dearest seen, which is that of a cache miss
    _blind_replies: int = 0

    def add(self, event: Event) -> None:
        self.spending.add(event)
        if isinstance(event, Replied) and event.message.author == self.endpoint.author:
            usage, dollars = event.charge.usage, event.charge.dollars
            self._blind_replies = self._blind_replies + 1 if dollars is None else 0
            if usage and usage.total and dollars is not None:
                self._billed_per_token = max(self._billed_per_token or 0, dollars / usage.total)

    def estimate(self, prompt_tokens: int) -> float | None:
        """Errs high, by assuming that nothing is cached."""
        settings = self.endpoint.settings
        usage = Usage(prompt_tokens, min(_TYPICAL_OUTPUT_TOKENS, settings.max_tokens))
        if settings.prices:
            return settings.prices.dollars(usage)
        return None if self._billed_per_token is None else self._billed_per_token * usage.total

    async def admit(self, estimate: float | None) -> None:
        """Raises `Ended` if another request must not be made."""
        spent = self.spending.committed_usd
        unpriced_local = self.endpoint.loopback and estimate is None  # even a cap of 0 allows it
        if spent >= self.cap_usd and not unpriced_local:
            raise Ended(
                Cause.COST_CAP,
                f"The cost cap of ${self.cap_usd:g} is reached: ${spent:.4f} is spent, counting "
                "requests without usage at an estimate. Raise run.max_cost_usd to go on.",
            )
        blind = estimate is None and self._blind_replies >= _BLIND_REPLIES
        if blind and self.cap_usd != math.inf and not self.endpoint.loopback:
            raise Ended(
                Cause.COST_CAP,
                f"{self.endpoint.host} reports no cost, so the cap cannot be kept. Set "
                "run.max_cost_usd = inf to go on, or start again with model.prices.",
            )
        if self.allowance and not await self.allowance(spent, estimate or 0.0):
            raise Ended(Cause.COST_CAP, "The cost cap that this run shares with others is reached.")
