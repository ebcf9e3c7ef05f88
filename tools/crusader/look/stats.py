"""A reading as the model is shown it."""

from collections import Counter
from collections.abc import Mapping

from scorer.goods import Good, Store
from scorer.reading import RAW_PER_POINT, Camera, Reading
from tools.crusader.facts.catalogue import MENU, STOCKPILE, Kind, kind_of
from tools.crusader.facts.rules import MONTHS
from tools.crusader.facts.storage import Storage
from tools.crusader.results import without_none
from tools.crusader.siting.lots import lots_of


def stats(reading: Reading, delivered: Mapping[Good, int]) -> dict[str, object]:
    counts = building_counts(reading)
    change = points(sum(reading.factors.values()))
    return without_none(
        status="ok",
        date=date(reading),
        gold=reading.gold,
        goods=nonzero(reading.goods),
        starting_goods_to_come=nonzero(reading.owed) or None,
        tax_level=reading.tax_level,
        worker_efficiency_percent=reading.efficiency,
        population={
            "current": reading.population,
            "housing": reading.housing,
            "idle_peasants": reading.idle_peasants,
        },
        open_jobs=open_jobs(reading, counts),
        popularity={
            "current": reading.popularity,
            "upcoming_change": change,
            "factors": factors(reading),
        },
        food={
            "total": reading.food,
            "rationing": reading.rations,
            "types_eaten": reading.foods_eaten,
            "types_available": reading.foods_available,
        },
        storage=_storage(reading) if reading.structures else None,
        production=production(counts, delivered) or None,
        placement_mode=reading.mode,
        selected_building=type_name(reading.panel.type) if reading.panel else None,
        camera=camera_fields(reading.camera),
    )


def date(reading: Reading) -> str:
    return f"{MONTHS[reading.month]} {reading.year}"


def nonzero(goods: Mapping[Good, int]) -> dict[str, int]:
    return {good.value: goods[good] for good in Good if goods.get(good)}


def points(raw: int) -> float:
    whole, rest = divmod(raw, RAW_PER_POINT)
    return round(raw / RAW_PER_POINT, 2) if rest else whole


def factors(reading: Reading) -> dict[str, float]:
    return {name: points(raw) for name, raw in reading.factors.items() if raw}


def type_name(type_: int, side: int = 0) -> str:
    kind = kind_of(type_, side)
    return kind.name if kind else f"type {type_}"


def camera_fields(camera: Camera | None) -> dict[str, object] | None:
    return {"centre_tile": camera.centre._asdict(), "zoom": camera.zoom} if camera else None


def building_counts(reading: Reading) -> dict[str, int]:
    """By name, in the menu's order."""
    counts = Counter[Kind | None]()
    for (type_, side), records in Counter((s.type, s.side) for s in reading.structures).items():
        counts[kind_of(type_, side)] += records
    counts[STOCKPILE] = len(lots_of(reading, STOCKPILE))  # its records are piles
    return {kind.name: counts[kind] for kind in MENU if counts[kind]}


def open_jobs(reading: Reading, counts: Mapping[str, int]) -> int:
    jobs = sum(kind.workers * counts.get(kind.name, 0) for kind in MENU)
    return max(0, jobs - (reading.population - reading.idle_peasants))


def production(counts: Mapping[str, int], delivered: Mapping[Good, int]) -> dict[str, object]:
    """Every kind of producer that stands, so that one which delivers nothing shows."""
    found: dict[str, object] = {}
    for kind in MENU:
        if kind.products and kind.name in counts:
            usual, *others = kind.products
            goods = [usual, *(good for good in others if good in delivered)]
            made = {good.value: delivered.get(good, 0) for good in goods}
            found[kind.name] = {"count": counts[kind.name]} | made
    return found


def _storage(reading: Reading) -> dict[str, object]:
    storage = Storage(reading)
    empty_piles = storage.empty(Store.STOCKPILE)
    stockpile = without_none(
        piles=storage.count(Store.STOCKPILE),
        empty_piles=empty_piles,
        goods={
            good.value: {"stored": reading.stock(good), "room": storage.room(good)}
            for good in Good
            if good.store is Store.STOCKPILE and reading.stock(good)
        },
        full=None if empty_piles else "No empty pile: a good without room is not delivered.",
    )
    granary = {
        "granaries": storage.count(Store.GRANARY),
        "empty_granaries": storage.empty(Store.GRANARY),
        "food": reading.food,
        **_room(storage, Store.GRANARY),
    }
    armory = {
        "armories": storage.count(Store.ARMORY),
        "stored": storage.held(Store.ARMORY),
        **_room(storage, Store.ARMORY),
    }
    return without_none(
        stockpile=stockpile, granary=granary, armory=armory if armory["armories"] else None
    )


def _room(storage: Storage, store: Store) -> dict[str, object]:
    room = storage.shared_room(store)
    return without_none(room=room, full=None if room else "Nothing more is delivered here.")
