"""place_near and expand_storage: building beside a landmark, without choosing a tile."""

import itertools
from collections.abc import Iterator
from typing import ClassVar

import attrs

from scorer.goods import Store
from tools.content import Content
from tools.crusader import results
from tools.crusader.build.attempts import ONE_MARKETPLACE, Attempt, Status
from tools.crusader.build.placer import Placer
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.catalogue import MARKETPLACE, STORES, Kind
from tools.crusader.facts.names import KINDS, building_field
from tools.crusader.results import answer, tile_fields, without_none
from tools.crusader.siting import search
from tools.crusader.siting.causes import ruled_out
from tools.crusader.siting.faults import Fault
from tools.crusader.siting.lots import Lot, lots, lots_of
from tools.crusader.siting.plot import Estate
from tools.crusader.siting.search import Side
from tools.crusader.targets.anchors import ANCHORS, anchor_field, find_anchor, not_found
from tools.declaration import Tool
from tools.fields import field

MAP_TRIES, MOST_PROBES = 6, 20
# What an attempt is called in `stopped`, if not by its own status.
_STOPS = {Status.NOT_ON_SCREEN: "camera_moved", Status.REJECTED: "not_enough_resources"}
_SIDE = "The side to try first, as seen on screen."


@attrs.frozen
class PlaceNear(Tool[CastleDesk]):
    """Build up to three of a building beside a landmark, at most 3 tiles from its edge (9 from
    the keep, for one without workers), on spots that keep the access rules and spare farmland and
    deposits. Most buildings may not stand near the signpost. One action."""

    name: ClassVar[str] = "place_near"
    building: str = building_field()
    anchor: str = anchor_field()
    side: Side | None = field(_SIDE, default=None)
    count: int = field(default=1, least=1, most=3)

    async def run(self, desk: CastleDesk) -> Content:
        kind = KINDS[self.building]
        return await _place_near(desk, self.name, kind, self.anchor, self.side, self.count)


@attrs.frozen
class ExpandStorage(Tool[CastleDesk]):
    """Add up to three stockpiles, granaries or armories, touching those that stand. One action."""

    name: ClassVar[str] = "expand_storage"
    kind: Store = field(aliases={"armoury": Store.ARMORY})
    count: int = field(default=1, least=1, most=3)
    side: Side | None = field(_SIDE, default=None)

    async def run(self, desk: CastleDesk) -> Content:
        kind = STORES[self.kind]
        anchor = next(name for name, anchored in ANCHORS.items() if anchored is kind)
        return await _place_near(desk, self.name, kind, anchor, self.side, self.count)


async def _place_near(
    desk: CastleDesk, tool: str, kind: Kind, anchor: str, side: Side | None, count: int
) -> Content:
    reading = await desk.hands.read()
    if reading is None or reading.camera is None:
        return answer(status="failed", anchor=anchor, remedy=results.UNREADABLE)
    if lots_of(reading, kind):
        if kind is MARKETPLACE:
            return answer(status="not_placed", stopped="already_built", remedy=ONE_MARKETPLACE)
        if kind.store and ANCHORS[anchor] is not kind:
            mend = results.to_expand(kind.store)
            return answer(status="not_placed", stopped="view_jumps", remedy=mend)
    anchors = await find_anchor(desk, reading, anchor)
    if not anchors:
        return answer(**not_found(anchor))
    desk.turn.spend_action()
    desk.note_change()
    desk.void_shot(tool)
    job = _Job(Placer(desk, reading), kind, anchors[0], side)
    while len(job.placed) < count and not job.stopped:
        await job.place_one()
    await job.placer.finish()
    return job.result(anchor)


@attrs.define
class _Job:
    """One call's buildings: on spots from the tile map, or failing that by trial clicks."""

    placer: Placer
    kind: Kind
    anchor: Lot
    side: Side | None
    placed: list[Lot] = attrs.Factory(list)
    tried: set[Lot] = attrs.Factory(set)
    probes: int = 0
    last: Attempt | None = None
    stopped: str | None = None
    why_none: dict[str, object] = attrs.Factory(dict)

    async def place_one(self) -> None:
        """Afterwards either `placed` has grown, or `stopped` says why not."""
        if self.placed and self.kind is MARKETPLACE:
            self.stopped = "already_built"
        elif results.shortfall(self.kind, self.placer.reading):
            self.stopped = "not_enough_resources"
        elif not (await self._try_by_map() or await self._try(self._probes())):
            self.stopped = "probe_limit"

    async def _try_by_map(self) -> bool:
        """False if there is no map, or it seems wrong: its spots were refused without a word."""
        estate = await self.placer.survey()
        if estate is None:
            return False
        anchors, tried_before = self._anchors(), len(self.tried)
        spots = search.next_to(estate, self.kind, anchors, self.side)
        untried = (lot for lot in spots if lot not in self.tried)
        if await self._try(itertools.islice(untried, MAP_TRIES)):
            return True
        if len(self.tried) == tried_before:
            self.stopped = "no_more_free_spots" if self.placed else "no_free_spot_in_view"
            self.why_none = self._explain(estate, anchors)
        elif self.last and self.last.status is Status.REJECTED:
            self.stopped = "attempt_limit"
        return self.stopped is not None

    def _explain(self, estate: Estate, anchors: list[Lot]) -> dict[str, object]:
        kind, causes = self.kind, ruled_out(estate, self.kind, anchors)
        reach, reason, fit = search.reach_from(anchors[0], kind), None, None
        if Fault.NEAR_SIGNPOST in causes:
            zone = estate.tiles.signpost_reach
            reason = f"The game allows no {kind.name} within about {zone} tiles of the signpost."
        if not kind.store:
            on_anchor = Lot.around(self.anchor.middle, kind)
            further = search.alternatives(estate, on_anchor, reach + search.SUGGESTION_REACH, ())
            fit = next(further, None)
        return without_none(
            reach=reach,
            ruledOutBy=causes,
            reason=reason,
            nearestFit=tile_fields(fit.middle) if fit else None,
        )

    def _anchors(self) -> list[Lot]:
        """A store may join any of its kind, and must once one stands."""
        kin = lots_of(self.placer.reading, self.kind) if self.kind.store else []
        return kin or [self.anchor]

    def _probes(self) -> Iterator[Lot]:
        standing = lots(self.placer.reading.structures)
        for lot in search.probes(self.kind, self._anchors()[0], self.side):
            free = lot not in self.tried and lot.clear_of(standing)
            if free and self.probes < MOST_PROBES:
                self.probes += 1
                yield lot

    async def _try(self, spots: Iterator[Lot]) -> bool:
        """True once one is placed, or there is no use in going on."""
        for lot in spots:
            self.tried.add(lot)
            self.last = attempt = await self.placer.place(lot)
            if attempt.placed:
                self.placed.append(Lot.around(attempt.tile or lot.middle, self.kind))
                return True
            if attempt.fault is None:
                self.stopped = _STOPS.get(attempt.status, attempt.status)
                return True
        return False

    def result(self, anchor: str) -> Content:
        if self.placed:
            status = "partly_placed" if self.stopped else "placed"
        else:
            by_stop = {"not_selected": "not_selected", "unverified": "failed"}
            status = by_stop.get(self.stopped or "", "not_placed")
        short = self.stopped == "not_enough_resources"
        missing = results.shortfall(self.kind, self.placer.reading) if short else {}
        return answer(
            status=status,
            anchor=anchor,
            placed=[self._whereabouts(lot) for lot in self.placed],
            method="tile_map_then_probing" if self.probes else "tile_map",
            probes=self.probes or None,
            stopped=self.stopped,
            **self.why_none,
            feedback=(self.last.feedback or None) if self.last else None,
            missing=missing or None,
            remedy=self._remedy(missing) if self.stopped else None,
        )

    def _whereabouts(self, lot: Lot) -> dict[str, object]:
        side, tiles_out = search.side_of(self.anchor, lot), max(0, lot.gap(self.anchor))
        return tile_fields(lot.middle) | {"side": side, "tilesOut": tiles_out}

    def _remedy(self, missing: dict[str, int]) -> str | None:
        if missing:
            return results.to_afford(self.kind, missing)
        if self.stopped == "already_built":
            return ONE_MARKETPLACE
        if self.last and not self.last.placed and self.last.fault is None:
            return self.last.remedy(self.kind)
        if "nearestFit" in self.why_none:
            return "Call build_structure with nearestFit as the target, or call find_sites."
        return results.NO_ROOM_BESIDE if self.kind.store else results.FIND_SITES
