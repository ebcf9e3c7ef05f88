"""The economy as the rest of Town sees it: time, orders, and ways to look."""

from collections.abc import Mapping

from arena.games.town.economy import (
    construction,
    digest,
    figures,
    labour,
    people,
    popularity,
    treasury,
    views,
)
from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.town import Town
from arena.games.town.economy.values import OnScreen, Refusal, Start
from arena.games.town.scene import Figure, Standing
from scorer.goods import Good
from scorer.reading import Panel, Rations, Reading, Structure, Tile
from tools.crusader.facts.catalogue import GRANARY, KEEP, SIGNPOST, STOCKPILE, Kind
from tools.crusader.facts.rules import MONTH_TICKS, TAXES, WEEK_TICKS
from tools.crusader.facts.tiles import TileMap

NO_SCREEN = OnScreen()


class Economy:
    """A function of its start and of the orders given at each tick. It can be pickled."""

    def __init__(self, start: Start) -> None:
        self._town = town = Town(start)
        self._start_digest = digest.of_start(start)
        construction.erect(town, KEEP, start.keep)
        construction.erect(town, GRANARY, start.granary)
        for corner in start.stockpiles:
            construction.erect(town, STOCKPILE, corner)
        for corner in start.tiles.signposts:
            construction.erect(town, SIGNPOST, corner)
        for _ in range(start.facts.people):
            people.arrive(town)
        if start.facts.paid_in:
            treasury.pay_in(town, treasury.INSTALMENTS)

    @property
    def tick(self) -> int:
        return self._town.tick

    @property
    def tiles(self) -> TileMap:
        """The live map, not a copy."""
        return self._town.tiles

    @property
    def land_version(self) -> int:
        """Rises whenever a tile changes."""
        return self._town.land_version

    def advance(self, ticks: int) -> None:
        """Jump from event to event. Within a tick, workers act first, then meals, then dates."""
        town = self._town
        end = town.tick + ticks
        while town.tick < end:
            owing = town.owed or town.owed_gold
            period = ESTIMATES.instalment_ticks if owing else WEEK_TICKS
            span = min(end - town.tick, period - town.tick % period, people.quiet_ticks(town))
            labour.work_until(town, town.tick + span)
            people.live(town, span)
            if owing and town.tick % period == 0:
                treasury.pay_in(town)
            if town.tick % WEEK_TICKS == 0:
                popularity.reckon_week(town)
                labour.fill_vacancies(town)
            if town.tick % MONTH_TICKS == 0:
                popularity.collect_tax(town)

    def place(self, kind: Kind, corner: Tile) -> Refusal | None:
        return construction.place(self._town, kind, corner)

    def demolish(self, structure_id: int) -> bool:
        """Any pile's id names its whole stockpile. The keep and the signposts stay."""
        building = self._town.by_record.get(structure_id)
        return building is not None and construction.demolish(self._town, building)

    def buy(self, good: Good) -> Refusal | None:
        """One click on Buy."""
        return treasury.buy(self._town, good)

    def sell(self, good: Good) -> Refusal | None:
        """One click on Sell."""
        return treasury.sell(self._town, good)

    def set_tax(self, level: int) -> None:
        """A level past either end of the scale is taken as that end."""
        self._town.mood.tax_level = max(0, min(level, len(TAXES) - 1))

    def set_rations(self, rations: Rations) -> None:
        self._town.mood.rations = rations

    def set_product(self, structure_id: int, good: Good) -> None:
        """From the next item on. Nothing happens unless the building offers this choice."""
        shop = self._town.by_record.get(structure_id)
        if shop and shop.making and good in shop.kind.products:
            shop.making_next = good
            self._town.register.show_products(shop.id, shop.making, good)

    def check(self, kind: Kind, corner: Tile) -> Refusal | None:
        """What `place` would answer."""
        return construction.check(self._town, kind, corner)

    def reading(self, screen: OnScreen = NO_SCREEN) -> Reading:
        return views.reading(self._town, screen)

    def structures(self) -> tuple[Structure, ...]:
        """The player's own records, as a reading has them."""
        return self._town.register.snapshot()

    def panel(self, structure_id: int) -> Panel | None:
        building = self._town.by_record.get(structure_id)
        if building is None or building.kind is SIGNPOST:
            return None
        return views.panel(structure_id, building)

    def standing(self) -> tuple[Standing, ...]:
        town = self._town
        return tuple(views.standing(town, building) for building in town.buildings.values())

    def figures(self) -> tuple[Figure, ...]:
        return tuple(figures.figures(self._town))

    def owed(self) -> Mapping[str, int]:
        """The starting package still to come, gold included."""
        goods = {good.value: units for good, units in self._town.owed.items()}
        return goods | {"gold": self._town.owed_gold} if self._town.owed_gold else goods

    def state_hash(self) -> str:
        return digest.of_town(self._town, self._start_digest)
