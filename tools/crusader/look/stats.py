"""A reading as the model is shown it."""

from collections import Counter
from collections.abc import Mapping

from scorer.goods import Good, Store
from scorer.reading import RAW_PER_POINT, Camera, Reading
from tools.crusader.facts import storage
from tools.crusader.facts.catalogue import MENU, kind_of
from tools.crusader.facts.rules import MONTHS
from tools.crusader.results import without_none
from tools.crusader.siting.lots import lots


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
    counts = Counter(lot.kind.name for lot in lots(reading.structures))
    return {kind.name: counts[kind.name] for kind in MENU if kind.name in counts}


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
    piles = storage.records(reading, Store.STOCKPILE)
    empty = sum(not pile.stored for pile in piles)
    goods = {
        good.value: {"stored": reading.stock(good), "room": storage.pile_room(piles, good)}
        for good in Good
        if good.store is Store.STOCKPILE and reading.stock(good)
    }
    granaries = storage.records(reading, Store.GRANARY)
    armories = storage.records(reading, Store.ARMORY)
    armory = without_none(
        armories=len(armories),
        stored=storage.held(reading, Store.ARMORY),
        **_room(reading, Store.ARMORY),
    )
    return without_none(
        stockpile=without_none(
            piles=len(piles),
            empty_piles=empty,
            goods=goods,
            full=None if empty else "No empty pile: a good without room is not delivered.",
        ),
        granary=without_none(
            granaries=len(granaries),
            empty_granaries=sum(not granary.stored for granary in granaries),
            food=reading.food,
            **_room(reading, Store.GRANARY),
        ),
        armory=armory if armories else None,
    )


def _room(reading: Reading, store: Store) -> dict[str, object]:
    room = storage.shared_room(reading, store)
    return {"room": room, "full": None if room else "Nothing more is delivered here."}
