"""How tools answer: compact JSON, and for a failure the call that would mend it."""

from collections.abc import Mapping

from scorer.goods import Good, Store
from scorer.reading import Reading, Tile
from tools.content import Content, Text
from tools.crusader.facts.catalogue import WOODCUTTER, Kind

LOOK_FIRST = "Call observe to see what happened before you repeat it."
OBSERVE_OR_TILE = "Call observe and aim at the new screenshot, or aim by tile_x and tile_y."
SELECT_AGAIN = "Right-click with game_action, call observe, then repeat this call."
FIND_SITES = "Call find_sites for a spot that fits; map_overview shows where each ground lies."
UNREADABLE = "The game could not be read just now. Call wait_and_observe, then repeat this call."
NEXT_REPLY = "This reply has no actions left. Send it again in your next reply."
NO_ROOM_BESIDE = "Sell goods with market_trade, or call demolish_building on a neighbour."


def without_none(**values: object) -> dict[str, object]:
    """A result leaves out the fields that do not apply."""
    return {name: value for name, value in values.items() if value is not None}


def answer(**values: object) -> Content:
    return (Text.of(without_none(**values)),)


def unavailable() -> Content:
    return answer(status="unavailable", remedy=UNREADABLE)


def tile_fields(tile: Tile) -> dict[str, object]:
    """A tile as the tools take it back."""
    return {"tile_x": tile.x, "tile_y": tile.y}


def cost_of(kind: Kind) -> dict[str, int]:
    return {name: cost for name, cost in (("wood", kind.wood), ("gold", kind.gold)) if cost}


def shortfall(kind: Kind, reading: Reading) -> dict[str, int]:
    """What is missing to pay for a building."""
    if kind is WOODCUTTER and not any(s.type == kind.type for s in reading.structures):
        return {}  # the game gives the first away, so that no town is stuck without wood
    held = {"wood": reading.stock(Good.WOOD), "gold": reading.gold}
    return {name: cost - held[name] for name, cost in cost_of(kind).items() if cost > held[name]}


def to_afford(kind: Kind, missing: Mapping[str, int]) -> str:
    if "wood" in missing:
        return f"Buy wood with market_trade, or {_wait_for(Good.WOOD, kind.wood)}."
    return to_raise_gold(kind.gold)


def to_raise_gold(gold: int) -> str:
    return f"Sell with market_trade, raise set_tax, or {_wait_for('gold', gold)}."


def to_expand(store: Store) -> str:
    return f'Call expand_storage with kind "{store}".'


def to_build(kind: Kind) -> str:
    return f"Call build_structure for a {kind.name} first."


def _wait_for(amount: str, at_least: int) -> str:
    return f"call wait_and_observe until {amount} is at least {at_least}"
