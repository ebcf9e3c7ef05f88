"""What came of trying to place a building, and the call that would mend a failure."""

import enum

import attrs

from scorer.reading import Tile
from tools.crusader import results
from tools.crusader.facts.catalogue import Kind
from tools.crusader.results import without_none
from tools.crusader.siting.faults import Fault

ONE_MARKETPLACE = "A town has one Marketplace, and yours stands. Use it with market_trade."


class Status(enum.StrEnum):
    PLACED = "placed"
    NOT_PLACED = "not_placed"
    REJECTED = "rejected"
    POSSIBLY_REJECTED = "possibly_rejected"
    NOT_SELECTED = "not_selected"
    NOT_ON_SCREEN = "not_on_screen"
    UNVERIFIED = "unverified"


@attrs.frozen
class Attempt:
    status: Status
    fault: Fault | None = None  # None if the spot is not to blame
    feedback: tuple[str, ...] = ()
    evidence: str | None = None
    tile: Tile | None = None  # where it stands
    cursor: Tile | None = None  # where the pointer stuck, if not on the tile

    @property
    def placed(self) -> bool:
        return self.status is Status.PLACED

    def result(self, kind: Kind) -> dict[str, object]:
        fault = self.fault
        return without_none(
            status=self.status,
            evidence=self.evidence,
            tile=self.tile._asdict() if self.tile else None,
            cost=(results.cost_of(kind) or None) if self.placed else None,
            feedback=self.feedback or None,
            access=fault if fault and fault.is_access else None,
            reason=fault if fault and not fault.is_access else None,
            cursorTile=self.cursor._asdict() if self.cursor else None,
        )

    def remedy(self, kind: Kind) -> str | None:
        if self.placed:
            return None
        if self.status is Status.NOT_SELECTED:
            return results.SELECT_AGAIN
        if self.status is Status.UNVERIFIED:
            return results.LOOK_FIRST
        if self.status is Status.REJECTED and self.fault is None:
            return results.to_afford(kind, results.cost_of(kind))
        if kind.store and self.fault is Fault.NOT_ADJACENT:
            return results.to_expand(kind.store)
        return results.FIND_SITES
