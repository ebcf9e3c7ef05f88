"""What the player knows: the figures from `status`, and the land from `map_overview`."""

import re
from collections.abc import Mapping

import attrs

from arena.players.news import Json
from scorer.goods import GRANARY_CAPACITY, Good
from scorer.reading import Rations, Tile
from tools.crusader.facts.catalogue import GRANARY, Kind

HEADINGS = "Stone|Iron|Oil|Farmland|Groves"  # of the overview


@attrs.frozen(kw_only=True)
class Report:
    seconds_left: int
    gold: int
    goods: Mapping[str, int]
    people: int
    housing: int
    idle: int
    open_jobs: int
    popularity: int
    factors: Mapping[str, float]
    tax_level: int
    rations: Rations
    food: int
    empty_piles: int
    buildings: Mapping[str, int]
    camera: Tile | None
    zoom: float | None

    @classmethod
    def of(cls, status: Json) -> "Report":
        minutes, seconds = map(int, re.findall(r"\d+", status["run_clock"]["game_time_left"]))
        camera = status.get("camera")
        return cls(
            seconds_left=60 * minutes + seconds,
            gold=status["gold"],
            goods=status["goods"],
            people=status["population"]["current"],
            housing=status["population"]["housing"],
            idle=status["population"]["idle_peasants"],
            open_jobs=status["open_jobs"],
            popularity=status["popularity"]["current"],
            factors=status["popularity"]["factors"],
            tax_level=status["tax_level"],
            rations=Rations(status["food"]["rationing"]),
            food=status["food"]["total"],
            empty_piles=status.get("storage", {}).get("stockpile", {}).get("empty_piles", 0),
            buildings=status["buildings"],
            camera=Tile(**camera["centre_tile"]) if camera else None,
            zoom=camera["zoom"] if camera else None,
        )

    def stock(self, good: Good) -> int:
        return self.goods.get(good, 0)

    def count(self, *kinds: Kind) -> int:
        return sum(self.buildings.get(kind.name, 0) for kind in kinds)

    @property
    def food_room(self) -> int:
        return self.count(GRANARY) * GRANARY_CAPACITY - self.food


@attrs.frozen
class Patch:
    centre: Tile
    size: int  # tiles, or trees
    low: Tile
    high: Tile

    def nearest(self, tile: Tile) -> Tile:
        """Within its bounding box."""
        return Tile(*(max(a, min(t, b)) for a, t, b in zip(self.low, tile, self.high, strict=True)))


@attrs.frozen
class Atlas:
    keep: Tile
    patches: Mapping[str, tuple[Patch, ...]]  # under the overview's headings, nearest first

    @classmethod
    def of(cls, overview: str) -> "Atlas | None":
        keep = re.match(r"Keep: \((\d+), (\d+)\)", overview)
        if not keep:
            return None
        sections = re.findall(rf"^({HEADINGS}):\n((?:- .*\n)+)", overview, re.MULTILINE)
        patches = {heading: _patches(lines) for heading, lines in sections}
        return cls(Tile(*map(int, keep.groups())), patches)


def _patches(lines: str) -> tuple[Patch, ...]:
    pattern = r"\((\d+), (\d+)\), \d+ away, (\d+) \w+, x (\d+)-(\d+), y (\d+)-(\d+)"
    return tuple(
        Patch(Tile(x, y), size, Tile(x_low, y_low), Tile(x_high, y_high))
        for x, y, size, x_low, x_high, y_low, y_high in (
            map(int, numbers) for numbers in re.findall(pattern, lines)
        )
    )


def tile_of(site: Json) -> Tile:
    return Tile(site["tile_x"], site["tile_y"])
