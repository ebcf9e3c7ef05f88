"""About one building: the one that stands there, or the kind in general."""

import difflib
from typing import ClassVar

import attrs

from scorer.reading import Panel, Reading
from tools.content import Content, Text
from tools.crusader.briefing.buildings import purpose
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.names import BUILDING_ALIASES, KINDS, building_field
from tools.crusader.look.stats import type_name
from tools.crusader.results import LOOK_FIRST, answer, cost_of, without_none
from tools.crusader.siting.lots import lots_of
from tools.crusader.targets.picking import lot_at, open_picked, open_record, pick
from tools.crusader.targets.target import Target, TargetFailure
from tools.declaration import Tool
from tools.fields import FieldError, field, parse

MOST_SUGGESTIONS = 8


@attrs.frozen(kw_only=True)
class InspectBuilding(Target, Tool[CastleDesk]):
    """Read a building's panel: its workers, whether it is working, lacks inputs or has a way to
    the keep. One action."""

    name: ClassVar[str] = "inspect_building"

    async def run(self, desk: CastleDesk) -> Content:
        try:
            picked = await pick(desk, self)
        except TargetFailure as failure:
            return answer(**failure.result)
        reading = await open_picked(desk, picked)
        if reading is None or reading.panel is None:
            remedy = (
                LOOK_FIRST if picked.lot else "No building is there. Call observe, and aim again."
            )
            return (Text.of({"building": None, "remedy": remedy}),)
        await desk.hands.dismiss()
        record = open_record(reading)
        warning = None
        if record and lot_at(reading, record.corner) != picked.lot and self.tile:
            warning = (
                f"A building in front opened, not the {picked.name or 'empty tile'} you chose."
            )
        return answer(building=_building(reading, reading.panel), warning=warning)


def _building(reading: Reading, panel: Panel) -> dict[str, object]:
    record = open_record(reading)
    lot, staff = lot_at(reading, record.corner) if record else None, panel.staffing
    workers = staff and {
        "have": staff.workers,
        "needed": staff.needed,
        "vacancies": max(0, staff.needed - staff.workers),
    }
    return without_none(
        id=panel.id,
        type=panel.type,
        name=type_name(panel.type, record.side if record else 0),
        tile=lot.middle._asdict() if lot else None,
        workers=workers,
        working=staff and staff.working,
        keep_access=staff and staff.keep_access,
        missing_inputs=panel.missing_inputs,
        turned_off=panel.turned_off,
        hp=panel.hp,
        max_hp=panel.max_hp,
        making=record and record.making,
        next=record and record.making_next,
    )


@attrs.frozen
class _Named:
    name: str = building_field()


@attrs.frozen
class BuildingInfo(Tool[CastleDesk]):
    """Look up a kind of building: what it does, its cost, workers and size, and
    `ownedTiles`, the [tile_x, tile_y] of each that you own. Free."""

    name: ClassVar[str] = "building_info"
    unpauses: ClassVar[bool] = False
    _name: str = field(least=1, most=80)

    async def run(self, desk: CastleDesk) -> Content:
        try:
            kind = KINDS[parse(_Named, {"name": self._name}).name]
        except FieldError:
            return answer(found=False, suggestions=_suggestions(self._name.casefold().strip()))
        assert kind.button
        reading = await desk.controls.read()
        owned = lots_of(reading, kind) if reading and reading.structures else None
        return answer(
            found=True,
            name=kind.name,
            category=kind.button.tray,
            whatItDoes=purpose(kind),
            buildCost=cost_of(kind),
            workers=kind.workers,
            footprintTiles=kind.side,
            ownedTiles=None if owned is None else [list(lot.middle) for lot in owned],
        )


def _suggestions(wanted: str) -> list[str]:
    names = {name.casefold(): name for name in KINDS} | BUILDING_ALIASES
    words = [word for word in names if wanted in word]
    words += difflib.get_close_matches(wanted, names, MOST_SUGGESTIONS, cutoff=0.5)
    return list(dict.fromkeys(names[word] for word in words))[:MOST_SUGGESTIONS]
