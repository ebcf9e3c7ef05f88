"""A reading as the record keeps it: small with every tool result, and in full at the end."""

import json
from collections import Counter
from typing import Any

import attrs

from scorer.goods import Good, Store, goods_value
from scorer.reading import Reading
from tools.crusader.facts.rules import RATION_POINTS, TAXES
from tools.crusader.facts.storage import Storage
from tools.crusader.look import stats

HEADLINE = {
    "net_worth": "Net worth",
    "population": "People",
    "popularity": "Popularity",
    "gold": "Gold",
}


def figures(reading: Reading) -> dict[str, Any]:
    return {
        "map": reading.map_name,
        "game_time": reading.tick,
        "game_month": reading.month,
        "game_year": reading.year,
        "gold": reading.gold,
        "goods_value": goods_value(reading.goods),
        "net_worth": reading.net_worth,
        "population": reading.population,
        "housing": reading.housing,
        "popularity": reading.popularity,
        "total_food": reading.food,
        "goods": stats.nonzero(reading.goods),
        "structures_map_wide": reading.structures_map_wide,
        "troops": reading.troops,
    }


def report(reading: Reading) -> dict[str, Any]:
    stocked = sorted(filter(reading.stock, Good), key=lambda good: -good.sell * reading.stock(good))
    storage = Storage(reading)
    types = Counter(structure.type for structure in reading.structures)
    return {
        "date": stats.date(reading),
        "net_worth": reading.net_worth,
        "gold": reading.gold,
        "goods_value": goods_value(reading.goods),
        "goods": {
            good.value: {"units": reading.stock(good), "value": good.sell * reading.stock(good)}
            for good in stocked
        },
        "population": reading.population,
        "housing": reading.housing,
        "idle_peasants": reading.idle_peasants,
        "popularity": reading.popularity,
        "popularity_change": stats.points(sum(reading.factors.values())),
        "popularity_factors": stats.factors(reading),
        "taxes": {
            "level": reading.tax_level,
            "name": TAXES[reading.tax_level].label,
            "gold_per_month": reading.tax_gold,
        },
        "food": {
            "stored": reading.food,
            "rations": reading.rations.value,
            "foods_eaten": reading.foods_eaten,
            "foods_available": reading.foods_available,
            "ration_points": RATION_POINTS[reading.rations],
            "variety_points": max(reading.foods_eaten - 1, 0),
        },
        "worker_efficiency_percent": reading.efficiency,
        "storage": {
            "stockpile_piles": storage.count(Store.STOCKPILE),
            "empty_piles": storage.empty(Store.STOCKPILE),
            "granaries": storage.count(Store.GRANARY),
            "granary_food": reading.food,
        },
        "buildings": stats.building_counts(reading),
        "buildings_by_type": {str(type_): types[type_] for type_ in sorted(types)},
        "troops": reading.troops,
        "structures_map_wide": reading.structures_map_wide,
        "reading": json.loads(json.dumps(attrs.asdict(reading))),  # as it will be read back
    }
