"""What one reply has left to spend."""

import math

import attrs

from arena.players.news import Call
from scorer.goods import LOT, Good
from tools.crusader.economy.market import MOST_LOTS
from tools.desk import TurnRules


@attrs.define
class Purse:
    """Collects the reply's calls, and keeps count of the gold and actions that they will use."""

    gold: int
    actions: int = TurnRules().actions
    calls: list[Call] = attrs.Factory(list)

    def act(self, tool: str, **arguments: object) -> None:
        if self.actions:
            self.actions -= 1
            self.calls.append((tool, arguments))

    def sell(self, good: Good, units: int) -> None:
        if (lots := min(units // LOT, MOST_LOTS)) > 0 and self.actions:
            self.gold += lots * LOT * good.sell
            self.act("market_trade", good=good.value, action="sell", lots=lots)

    def buy(self, good: Good, units: int) -> None:
        lots = min(math.ceil(units / LOT), MOST_LOTS, self.gold // (LOT * good.buy))
        if lots > 0 and self.actions:
            self.gold -= lots * LOT * good.buy
            self.act("market_trade", good=good.value, action="buy", lots=lots)
