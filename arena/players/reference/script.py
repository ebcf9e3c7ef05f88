"""The reference player's turns. One that reads, and so costs no game time, precedes each build."""

from collections.abc import Sequence

import attrs

from actors.model.messages import Said, ToolResult
from arena.players.news import Call, Json, objects
from arena.players.reference import builder, steward
from arena.players.reference.builder import Wish
from arena.players.reference.purse import Purse
from arena.players.reference.report import Atlas, Report, tile_of
from arena.players.reference.surveyor import Surveyor
from scorer.goods import Good
from tools.content import Text
from tools.crusader.facts.catalogue import MARKETPLACE, STOCKPILE
from tools.crusader.facts.tiles import apart
from tools.crusader.siting.lots import Lot

ZOOM = 0.5  # most of the town is in view, so the camera seldom has to travel
STRAYED = 12  # tiles from the keep, where the camera rests while nothing is built
IDLE_SECONDS = 12
STATUS: Call = "status", {}


@attrs.frozen
class Plan:
    """A reply that waits for its sites."""

    report: Report
    purse: Purse
    wishes: list[Wish]


class Reference:
    def __init__(self) -> None:
        self._atlas: Atlas | None = None
        self._surveyor: Surveyor | None = None
        self._plan: Plan | None = None
        self._ordered: list[Lot] = []
        self._zooms_left = 3

    def play(self, news: Sequence[Said]) -> Sequence[Call]:
        results = [said for said in news if isinstance(said, ToolResult) and not said.is_error]
        plan, self._plan = self._plan, None
        if self._surveyor is None:
            return self._find_bearings(results)
        if plan:
            return self._carry_out(plan, _sites(results), self._surveyor)
        self._note_refusals(results, self._surveyor)
        statuses = [status for status in _answers(results, "status") if "gold" in status]
        if not statuses:
            return _look(0)
        return self._decide(Report.of(statuses[-1]), self._surveyor)

    def _find_bearings(self, results: list[ToolResult]) -> list[Call]:
        if self._atlas:
            # Another stockpile could only go beside the first, which shows where that is.
            groups = _sites(results).get(STOCKPILE.name, {}).values()
            stores = next((tile_of(sites[0]) for sites in groups), self._atlas.keep)
            self._surveyor = Surveyor(self._atlas, stores)
            return [STATUS]
        for result in results:
            if result.tool_name == "map_overview" and isinstance(result.content[0], Text):
                self._atlas = Atlas.of(result.content[0].text)
        if not self._atlas:
            return [("map_overview", {})]
        x, y = self._atlas.keep
        return [("find_sites", {"building": STOCKPILE.name, "tile_x": x, "tile_y": y})]

    def _note_refusals(self, results: list[ToolResult], surveyor: Surveyor) -> None:
        ordered, self._ordered = self._ordered, []
        for answer in _answers(results, "build_structure"):
            for lot, entry in zip(ordered, answer.get("placements", ()), strict=False):
                if entry["status"] != "placed" and "missing" not in entry:
                    surveyor.note_refusal(lot)

    def _decide(self, report: Report, surveyor: Surveyor) -> list[Call]:
        if self._zooms_left and report.zoom and report.zoom > ZOOM:
            self._zooms_left -= 1
            zoom_out: Call = "game_action", {"type": "key", "key": "Z"}
            return [("observe", {}), zoom_out, *_look(1)]
        purse = Purse(report.gold)
        if report.count(MARKETPLACE):
            steward.sell(report, purse)
            steward.buy_supplies(report, purse)
        steward.govern(report, purse)
        wishes = builder.orders(report, surveyor, purse)
        if not wishes:
            if report.camera and apart(report.camera, surveyor.atlas.keep) > STRAYED:
                purse.act("center_on", target="keep")
            return purse.calls + _look(0 if purse.calls else IDLE_SECONDS)
        self._plan = Plan(report, purse, wishes)
        return [surveyor.search(*wish) for wish in wishes]

    def _carry_out(self, plan: Plan, sites: dict[str, Json], surveyor: Surveyor) -> list[Call]:
        lots: list[Lot] = []
        for kind, _ in plan.wishes:
            if kind.name in sites:
                lots += surveyor.choose(kind, sites[kind.name], lots)
        purse = plan.purse
        short = sum(lot.kind.wood for lot in lots) - plan.report.stock(Good.WOOD)
        if short > 0:
            purse.buy(Good.WOOD, short)
        if lots:
            purse.calls.append(("build_structure", {"placements": list(map(_placement, lots))}))
        for lot in lots:
            surveyor.note_order(lot)
        self._ordered = lots
        return purse.calls + _look(0) if purse.calls else [STATUS]


def _placement(lot: Lot) -> Json:
    return {"name": lot.kind.name, "tile_x": lot.middle.x, "tile_y": lot.middle.y}


def _look(seconds: int) -> list[Call]:
    """A turn that ends with a look is not charged the host's own wait."""
    return [("wait_and_observe", {"seconds": seconds, "screenshot": False}), STATUS]


def _answers(results: list[ToolResult], tool: str) -> list[Json]:
    return [answer for result in results if result.tool_name == tool for answer in objects(result)]


def _sites(results: list[ToolResult]) -> dict[str, Json]:
    """By building, and then by ground."""
    return {a["building"]: a["sites"] for a in _answers(results, "find_sites") if "sites" in a}
