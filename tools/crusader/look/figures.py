"""The tools that read figures and messages, with the game still paused."""

from typing import ClassVar, Literal

import attrs

from scorer.goods import Good, Store
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.look.stats import building_counts
from tools.crusader.results import answer
from tools.declaration import Tool
from tools.fields import field


@attrs.frozen
class Status(Tool[CastleDesk]):
    """Read the town's figures, with your buildings by kind and your saved views. Free."""

    name: ClassVar[str] = "status"
    unpauses: ClassVar[bool] = False

    async def run(self, desk: CastleDesk) -> Content:
        reading = await desk.controls.read()
        if reading is None:
            return results.unavailable()
        goods = {
            good: reading.stock(good)
            for good in Good
            if good.store is not Store.ARMORY or reading.stock(good)
        }
        return answer(
            **desk.stats(reading) | {"goods": goods},
            buildings=building_counts(reading),
            troops=reading.troops,
            structures_map_wide=reading.structures_map_wide,
            saved_views=list(desk.views),
            visible_messages=reading.messages,
            budget={"actions_left": desk.turn.actions_left},
            run_clock=desk.run_clock(),
        )


@attrs.frozen
class GetInventory(Tool[CastleDesk]):
    """Read gold and goods, and how they have changed since you last called this. Free."""

    name: ClassVar[str] = "get_inventory"
    unpauses: ClassVar[bool] = False
    section: Literal["all", "stockpile", "granary", "armory"] = field(
        default="all", aliases={"armoury": "armory"}
    )

    async def run(self, desk: CastleDesk) -> Content:
        reading = await desk.controls.read()
        if reading is None:
            return results.unavailable()
        goods = [good for good in Good if self.section in ("all", good.store)]
        previous, desk.inventory, change = desk.inventory, reading, None
        if previous:
            gains = {good: reading.stock(good) - previous.stock(good) for good in goods}
            change = {
                "elapsedGameTime": desk.duration(reading.tick - previous.tick),
                "gold": reading.gold - previous.gold,
                "amounts": {good: gain for good, gain in gains.items() if gain},
            }
        return answer(
            status="ok",
            section=self.section,
            gold=reading.gold,
            amounts={good: reading.stock(good) for good in goods},
            gameTime=desk.duration(desk.controls.now.tick),
            ageMs=desk.controls.now.ms - desk.read_ms,
            changeSincePrevious=change,
        )


@attrs.frozen
class NotificationHistory(Tool[CastleDesk]):
    """Read the game's earlier messages, oldest first. They may no longer be true. Free."""

    name: ClassVar[str] = "notification_history"
    unpauses: ClassVar[bool] = False
    after: int = field("0, or an earlier nextCursor.", default=0, least=0)
    limit: int = field(default=30, least=1, most=50)

    async def run(self, desk: CastleDesk) -> Content:
        notices = desk.controls.notices[self.after : self.after + self.limit]
        return answer(
            historical=True,
            events=[
                {"cursor": n.cursor, "text": n.text, "gameTime": desk.duration(n.at.tick)}
                for n in notices
            ],
            nextCursor=notices[-1].cursor if notices else len(desk.controls.notices),
        )
