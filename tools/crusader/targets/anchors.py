"""The landmarks that a tool can be pointed at by name."""

from collections.abc import Mapping
from typing import Any

from scorer.reading import Reading
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.catalogue import (
    ARMORY,
    GRANARY,
    KEEP,
    MARKETPLACE,
    SIGNPOST,
    STOCKPILE,
    Kind,
)
from tools.crusader.facts.tiles import Area, Survey
from tools.crusader.siting.lots import Lot, lots_of
from tools.fields import field

ANCHORS: Mapping[str, Kind | None] = {
    "keep": KEEP,
    "granary": GRANARY,
    "market": MARKETPLACE,
    "stockpile": STOCKPILE,
    "armoury": ARMORY,
    "signpost": SIGNPOST,
    # The game has hotkeys for these, but they can never be built here.
    **dict.fromkeys(("barracks", "engineers_guild", "mercenary_post")),
}


def anchor_field() -> Any:
    aliases = {"armory": "armoury", "marketplace": "market"}
    return field("The last three never exist here.", choices=ANCHORS, aliases=aliases)


async def find_anchor(desk: CastleDesk, reading: Reading, name: str) -> list[Lot]:
    """Its buildings, the first built first."""
    kind = ANCHORS[name]
    if kind is SIGNPOST and reading.camera:
        tiles = await desk.controls.probe(Survey(Area.around(reading.camera.centre, 0)))
        return [Lot(SIGNPOST, corner) for corner in tiles.signposts] if tiles else []
    return lots_of(reading, kind) if kind else []


def not_found(name: str) -> dict[str, object]:
    kind = ANCHORS[name]
    remedy = results.to_build(kind) if kind and kind.button else "Choose another anchor."
    reason = None if kind else "It is a military building, so this game can never have one."
    return results.without_none(status="not_found", anchor=name, reason=reason, remedy=remedy)
