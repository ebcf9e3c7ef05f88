"""The economy's public face. A first cut: buildings stand, and nobody works yet."""

from collections.abc import Mapping

import attrs

from arena.games.town.economy.values import Refusal, Start
from arena.games.town.scene import Figure, Standing
from scorer.goods import Good
from scorer.reading import Mode, Panel, Rations, Reading, Structure, Tile
from tools.crusader.catalogue import GRANARY, KEEP, STOCKPILE, Kind
from tools.crusader.ground import verdict
from tools.crusader.messages import BY_VERDICT
from tools.crusader.tiles import Area


class Economy:
    def __init__(self, start: Start) -> None:
        self.tick = 0
        self.land_version = 0
        self.tiles = start.tiles.crop(start.tiles.area)
        self._standing: dict[int, Standing] = {}
        self._reading = Reading(
            map_name=start.facts.title, tick=0, month=start.facts.month, year=start.facts.year,
            gold=start.facts.gold, goods=start.facts.goods, owed={}, population=1, housing=10,
            idle_peasants=1, popularity=100, factors={}, tax_level=3, tax_gold=0,
            rations=Rations.FULL, foods_eaten=1, foods_available=1, efficiency=100, troops=0,
            structures_map_wide=0, structures=(), camera=None, pointer_tile=None, mode=Mode.NONE,
            placing=None, panel=None, messages=(),
        )  # fmt: skip
        self._add(KEEP, start.keep)
        self._add(GRANARY, start.granary)
        for corner in start.stockpiles:
            self._add(STOCKPILE, corner)

    def _add(self, kind: Kind, corner: Tile) -> None:
        self.land_version += 1
        new = self.land_version
        self._standing[new] = Standing(new, kind, corner)
        self.tiles.structure[self.tiles.window(Area.square(corner, kind.side))] = new
        records = (*self._reading.structures, Structure(new, kind.type, corner, kind.side))
        self._reading = attrs.evolve(self._reading, structures=records)

    def advance(self, ticks: int) -> None:
        self.tick += ticks

    def check(self, kind: Kind, corner: Tile) -> Refusal | None:
        found = verdict(self.tiles, kind, corner)
        return Refusal(BY_VERDICT.get(found)) if found else None

    def place(self, kind: Kind, corner: Tile) -> Refusal | None:
        if not (refusal := self.check(kind, corner)):
            self._add(kind, corner)
        return refusal

    def demolish(self, structure_id: int) -> bool:
        return False

    def buy(self, good: Good) -> Refusal | None:
        return Refusal()

    def sell(self, good: Good) -> Refusal | None:
        return Refusal()

    def set_tax(self, level: int) -> None:
        self._reading = attrs.evolve(self._reading, tax_level=level)

    def set_rations(self, rations: Rations) -> None:
        self._reading = attrs.evolve(self._reading, rations=rations)

    def set_product(self, structure_id: int, good: Good) -> None:
        pass

    def panel(self, structure_id: int) -> Panel | None:
        found = self._standing.get(structure_id)
        return Panel(structure_id, found.kind.type) if found else None

    def reading(self) -> Reading:
        return attrs.evolve(self._reading, tick=self.tick)

    def standing(self) -> tuple[Standing, ...]:
        return tuple(self._standing.values())

    def figures(self) -> tuple[Figure, ...]:
        return ()

    def owed(self) -> Mapping[str, int]:
        return {}

    def state_hash(self) -> str:
        return f"{self.tick}-{self.land_version}"
