"""What can be seen of a town: its reading, its panels and its buildings."""

from arena.games.town.economy import popularity
from arena.games.town.economy.parts import Building, Doing
from arena.games.town.economy.town import POPULARITY_SCALE, Town
from arena.games.town.economy.trades.farming import SEASONS
from arena.games.town.economy.values import OnScreen
from arena.games.town.scene import Standing
from scorer.goods import FOODS, Good
from scorer.reading import RAW_PER_POINT, Panel, Rations, Reading, Staffing
from tools.crusader.facts.catalogue import DAIRY_FARM, INN, QUARRY, STOCKPILE
from tools.crusader.facts.production import COWS
from tools.crusader.facts.rules import MONTH_TICKS, TAXES

_STALLED = (Doing.LACKING, Doing.BLOCKED)


def reading(town: Town, screen: OnScreen) -> Reading:
    mood, people = town.mood, len(town.people)
    years, month = divmod(town.facts.month + town.tick // MONTH_TICKS, 12)
    return Reading(
        map_name=town.facts.title,
        tick=town.tick,
        month=month,
        year=town.facts.year + years,
        gold=town.gold,
        goods=town.stores.snapshot(),
        owed=town.owed,
        population=people,
        housing=town.housing,
        idle_peasants=len(town.idle),
        popularity=mood.popularity // POPULARITY_SCALE,
        factors={name: RAW_PER_POINT * n for name, n in popularity.points(town).items()},
        tax_level=mood.tax_level,
        tax_gold=TAXES[mood.tax_level].gold(people),
        rations=mood.rations,
        foods_eaten=0 if mood.rations is Rations.NONE else mood.foods_eaten,
        foods_available=sum(map(town.stores.snapshot().__contains__, FOODS)),
        efficiency=mood.efficiency,
        troops=0,
        structures_map_wide=len(town.register),
        structures=town.register.snapshot(),
        camera=screen.camera,
        pointer_tile=screen.pointer_tile,
        mode=screen.mode,
        placing=screen.placing,
        panel=screen.panel,
        messages=screen.messages,
    )


def panel(id_: int, building: Building) -> Panel:
    kind, staff = building.kind, building.staff
    if not kind.workers:
        return Panel(id_, kind.type)
    working = any(worker.doing not in _STALLED for worker in staff)
    return Panel(
        id_,
        kind.type,
        Staffing(len(staff), kind.workers, working, building.has_access),
        missing_inputs=any(worker.doing is Doing.LACKING for worker in staff),
    )


def standing(town: Town, building: Building) -> Standing:
    return Standing(
        building.id,
        building.kind,
        building.corner,
        _is_busy(town, building),
        not building.has_access,
        _growth(town, building) if building.heap else 0,
        _stock(building),
    )


def _is_busy(town: Town, building: Building) -> bool:
    for worker in building.staff:
        if worker.doing is Doing.WORKING and worker.place == building.place:
            return True
    return building.kind is INN and bool(building.staff) and building.busy_until > town.tick


def _growth(town: Town, building: Building) -> int:
    if building.kind is DAIRY_FARM:
        return 100 * building.heap // COWS
    season = SEASONS.get(building.kind.products[0])
    return min(100 * (town.tick - building.sown_at) // season.ripe, 100) if season else 0


def _stock(building: Building) -> tuple[tuple[Good | None, int], ...]:
    if building.kind is STOCKPILE:
        return tuple((next(iter(pile.goods), None), pile.total) for pile in building.bins)
    if building.kind is QUARRY:
        return ((Good.STONE, building.heap),)
    return tuple(sorted(building.bins[0].goods.items())) if building.bins else ()
