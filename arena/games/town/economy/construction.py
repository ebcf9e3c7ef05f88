"""Putting buildings up and pulling them down."""

from arena.games.town.economy.labour import dismiss_staff
from arena.games.town.economy.parts import Building
from arena.games.town.economy.register import MOST_RECORDS
from arena.games.town.economy.roads import Place
from arena.games.town.economy.stores import Bin
from arena.games.town.economy.town import Town
from arena.games.town.economy.trades import TRADES
from arena.games.town.economy.values import Refusal
from scorer.goods import Good
from scorer.reading import Structure, Tile
from tools.crusader.facts import messages
from tools.crusader.facts.catalogue import (
    HOVEL,
    HOVEL_HOUSING,
    HUT_SIDE,
    MARKETPLACE,
    PILE_OFFSETS,
    PILE_SIDE,
    SIGNPOST,
    STOCKPILE,
    WOODCUTTER,
    Kind,
    Needs,
)
from tools.crusader.facts.ground import Verdict, touches, verdict
from tools.crusader.facts.tiles import Area


def check(town: Town, kind: Kind, corner: Tile) -> Refusal | None:
    others = town.all_of(kind)
    table_full = len(town.register) + len(_record_places(kind, corner)) > MOST_RECORDS
    if not kind.button or table_full or (kind is MARKETPLACE and others):
        return Refusal()
    found = verdict(town.tiles, kind, corner)
    if found is Verdict.NO_DEPOSIT and kind.needs:
        return Refusal(messages.NO_DEPOSIT[kind.needs])
    if found is not Verdict.FITS:
        return Refusal(messages.BY_VERDICT.get(found))
    joined = (touches(corner, kind.side, other.corner, kind.side) for other in others)
    if kind.store and others and not any(joined):
        return Refusal(messages.NOT_ADJACENT[kind.store])
    if town.stores.stock(Good.WOOD) < _wood_cost(town, kind):
        return Refusal(messages.WOOD_NEEDED)
    return Refusal(messages.GOLD_NEEDED) if town.gold < kind.gold else None


def place(town: Town, kind: Kind, corner: Tile) -> Refusal | None:
    if refusal := check(town, kind, corner):
        return refusal
    wood = town.take(Good.WOOD, _wood_cost(town, kind))
    town.gold -= kind.gold
    erect(town, kind, corner, wood, kind.gold)
    return None


def erect(town: Town, kind: Kind, corner: Tile, paid_wood: int = 0, paid_gold: int = 0) -> None:
    side = HUT_SIDE if kind.needs is Needs.FARMLAND else kind.side
    building = Building(
        id=town.register.free_id(),
        kind=kind,
        corner=corner,
        place=Place(corner, side, hub=bool(kind.store)),
        paid_wood=paid_wood,
        paid_gold=paid_gold,
    )
    if len(kind.products) > 1:
        building.making = building.making_next = kind.products[0]
    town.buildings[building.id] = building
    town.all_of(kind).append(building)
    # A stockpile's cross belongs to its first pile, so that a click anywhere finds the building.
    _mark(town, corner, kind.side, building.id)
    for part in _record_places(kind, corner):
        _enter(town, building, part)
    for wall in _walls(building):
        town.roads.close(wall)
    if kind is HOVEL:
        town.housing += HOVEL_HOUSING
    if kind.store:
        town.offer_room(kind.store)
    _land_changed(town)


def demolish(town: Town, building: Building) -> bool:
    """Half of what was paid comes back, as far as there is room for it."""
    if not building.kind.button:
        return False
    dismiss_staff(town, building)
    building.heap = 0  # nothing is left for an ox or a tanner who is on the way
    for bin_ in building.bins:
        town.stores.remove(bin_)
    for id_ in [bin_.id for bin_ in building.bins] or [building.id]:
        town.register.remove(id_)
        del town.by_record[id_]
    del town.buildings[building.id]
    town.all_of(building.kind).remove(building)
    _mark(town, building.corner, building.kind.side, 0)
    town.roads.reopen(building.place)
    if building.kind is HOVEL:
        town.housing -= HOVEL_HOUSING
    town.gold += building.paid_gold // 2
    town.put(Good.WOOD, building.paid_wood // 2)
    _land_changed(town)
    return True


def _wood_cost(town: Town, kind: Kind) -> int:
    """A lord with no woodcutter, and no wood for one, is given it."""
    stranded = kind is WOODCUTTER and town.stores.stock(Good.WOOD) < kind.wood
    return 0 if stranded and not town.all_of(kind) else kind.wood


def _record_places(kind: Kind, corner: Tile) -> list[Place]:
    if kind is STOCKPILE:
        return [Place(Tile(corner.x + x, corner.y + y), PILE_SIDE) for x, y in PILE_OFFSETS]
    return [Place(corner, kind.side)]


def _walls(building: Building) -> list[Place]:
    if building.kind is STOCKPILE:
        return _record_places(STOCKPILE, building.corner)
    return [building.place]


def _enter(town: Town, building: Building, part: Place) -> None:
    """Add one record to the building table."""
    id_, kind, making = town.register.free_id(), building.kind, building.making
    town.by_record[id_] = building
    _mark(town, part.corner, part.side, id_)
    if kind is SIGNPOST:
        town.register.add_foreign(id_)
        return
    town.register.add(
        Structure(id_, kind.type, part.corner, part.side, making=making, making_next=making)
    )
    if kind.store:
        building.bins.append(Bin(id_, kind.store, building.place))
        town.stores.add(building.bins[-1])


def _mark(town: Town, corner: Tile, side: int, id_: int) -> None:
    town.tiles.structure[town.tiles.window(Area.square(corner, side))] = id_


def _land_changed(town: Town) -> None:
    town.land_version += 1
    for kind in TRADES:
        for building in town.all_of(kind):
            building.has_access = town.roads.reaches(building.place)
            if not building.has_access:
                dismiss_staff(town, building)
