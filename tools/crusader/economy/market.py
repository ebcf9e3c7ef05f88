"""market_trade: buying and selling, a click at a time."""

from typing import ClassVar, Literal

import attrs

from scorer.goods import LOT, Good, sale_size
from scorer.reading import Reading
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import MARKETPLACE, STORES
from tools.crusader.facts.names import GOOD_ALIASES
from tools.crusader.facts.storage import Storage
from tools.crusader.hands.hands import HOVER_MS, Hands
from tools.crusader.hands.panels import open_panel
from tools.crusader.results import answer
from tools.crusader.siting.lots import lots_of
from tools.declaration import Tool
from tools.fields import field

MOST_LOTS = 20
PAGE_MS = 300  # no reading shows the market's page
TRADE_MS = 5000


@attrs.frozen
class MarketTrade(Tool[CastleDesk]):
    """Buy or sell up to `lots` x 5 units at your Marketplace, never more. The game sells 10 a
    click from a stock of 50, and 20 from 100, so a sale stops short if the next click would pass
    your limit. Selling out counts as `traded`. One action."""

    name: ClassVar[str] = "market_trade"
    acts: ClassVar[bool] = True
    good: Good = field(aliases=GOOD_ALIASES)
    action: Literal["buy", "sell"] = field()
    lots: int = field(default=1, least=1, most=MOST_LOTS)

    async def run(self, desk: CastleDesk) -> Content:
        hands = desk.hands
        desk.void_shot(self.name)
        desk.note_change()
        reading = await hands.read()
        if reading is None:
            return answer(status="failed", remedy=results.UNREADABLE)
        if reading.structures and not lots_of(reading, MARKETPLACE):
            return answer(status="no_market", remedy=results.to_build(MARKETPLACE))
        till = _Till(self.good, self.action == "buy", self.lots * LOT, reading)
        if not till.obstacle():
            if not await open_panel(hands, MARKETPLACE):
                return answer(status="failed", remedy=results.LOOK_FIRST)
            await self._turn_to_good(hands)
            await till.trade(hands)
            await hands.dismiss()
        if till.buying:
            desk.deliveries.discount(self.good, till.units)
        return self._result(till)

    async def _turn_to_good(self, hands: Hands) -> None:
        stall, ware = layout.WARES[self.good]
        for button in (layout.STALLS[stall], ware):
            await hands.click(button)
            await hands.controls.hold(PAGE_MS - HOVER_MS)  # the next click's hover is the rest

    def _result(self, till: "_Till") -> Content:
        good, whole = self.good, till.units >= till.wanted
        units = till.units if till.buying else -till.units
        gold_change = -units * till.price
        sold_out = units < 0 and not till.reading.stock(good)
        note, remedy = (None, None) if whole else till.obstacle() or _NO_SIGN
        return answer(
            status="traded" if whole or sold_out else "partly_traded" if units else "not_traded",
            good=good,
            action=self.action,
            lots=self.lots,
            units=units,
            asked=None if whole else till.wanted,
            clicks=till.clicks,
            goldChange=gold_change,
            netWorthChange=gold_change + units * good.sell,
            stock=till.reading.stock(good),
            gold=till.reading.gold,
            unitPrice={"buy": good.buy, "sell": good.sell},
            note=note,
            remedy=None if sold_out else remedy,
        )


_NO_SIGN = "The last click showed no trade.", results.LOOK_FIRST


@attrs.define
class _Till:
    """Counts clicks at the list price, since taxes, meals and deliveries move the figures too."""

    good: Good
    buying: bool
    wanted: int
    reading: Reading
    units: int = 0
    clicks: int = 0

    @property
    def price(self) -> int:
        return self.good.buy if self.buying else self.good.sell

    @property
    def step(self) -> int:
        return LOT if self.buying else sale_size(self.reading.stock(self.good))

    def obstacle(self) -> tuple[str, str] | None:
        """Why the next click must not be made, and the remedy."""
        good, reading = self.good, self.reading
        if not self.buying:
            if not self.step:
                return f"No {good} is left.", "Call get_inventory to see what you can sell."
            if self.step > self.wanted - self.units:
                why = f"The next click would sell {self.step}, which passes your limit."
                return why, f"Ask for a multiple of {self.step // LOT or 1} lots."
        elif reading.gold < LOT * self.price:
            return "Not enough gold.", results.to_raise_gold(LOT * self.price)
        elif reading.structures and (storage := Storage(reading)).room(good) < LOT:
            stands = storage.count(good.store)
            mend = results.to_expand(good.store) if stands else results.to_build(STORES[good.store])
            return f"No room in the {good.store} for {LOT} more.", mend
        return None

    async def trade(self, hands: Hands) -> None:
        self.reading = await hands.read() or self.reading
        while self.units < self.wanted and self.reading.panel and not self.obstacle():
            await hands.click(layout.BUY if self.buying else layout.SELL)
            self.clicks += 1
            if not await hands.controls.until(self._count, TRADE_MS):
                return

    def _count(self, reading: Reading) -> bool:
        """Compare each reading with the one before, so that other changes have little time."""
        step, before, self.reading = self.step, self.reading, reading
        units = self._traded(step, before, reading)
        self.units += units
        return units > 0

    def _traded(self, step: int, before: Reading, after: Reading) -> int:
        """The units that a click traded between two readings, or 0 if it has not shown yet."""
        sign, gold = (1 if self.buying else -1), after.gold - before.gold
        stock = sign * (after.stock(self.good) - before.stock(self.good))
        new_month = after.month != before.month
        takings = (gold, gold - before.tax_gold) if new_month else (gold,)
        # A delivery just before the click can make a sale larger than we foresaw.
        sizes = (step,) if self.buying else (step, sale_size(50), sale_size(100), LOT)
        for size in sizes:
            # A month's tax could equal the price by chance, so then the stock must move too.
            if -sign * size * self.price in takings and (stock or not new_month):
                return size
        # The gold fits no price, so go by the stock, of which meals may have taken some.
        return step if (gold or new_month) and 2 * stock >= step else 0
