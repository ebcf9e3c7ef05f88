"""One building of a batch: on the spot that was asked for, or else on the nearest that will do."""

from collections.abc import Iterator

import attrs

from scorer.reading import Tile
from tools.crusader.build.attempts import Attempt, Status
from tools.crusader.build.placer import Placer
from tools.crusader.desk import Shot
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.tiles import LOW_GROUND, Area, apart
from tools.crusader.results import tile_fields, without_none
from tools.crusader.siting.causes import obstacles
from tools.crusader.siting.faults import Fault
from tools.crusader.siting.lots import Lot
from tools.crusader.siting.plot import Estate, Plot
from tools.crusader.siting.search import SUGGESTION_REACH, alternatives
from tools.crusader.targets.target import not_on_screen, pixel_fields

MOST_RETRIES = 6
SIGNPOST_SHADOW = 3  # tiles round a too-close refusal that are not tried either
LAST_RETRY_SECONDS = 34  # of a screenshot's life


@attrs.define(kw_only=True)
class Order:
    """Call `place_exactly` or `place_nearby`, once. Each returns the placement's result."""

    placer: Placer
    wanted: Lot
    estate: Estate | None  # None if the tile map cannot be read
    shot: Shot | None  # the screenshot, if the target was a pixel of it
    claimed: list[Lot]  # what the rest of the batch asks for
    spare_retries: int  # what the call has left
    retries: int = attrs.field(init=False, default=0)
    _skipped: str | None = attrs.field(init=False, default=None)  # why there was no retry
    _stopped: str | None = attrs.field(init=False, default=None)  # why there was no further one

    async def place_exactly(self) -> dict[str, object]:
        foreseen = self._foresee()
        attempt = await self._try_wanted()
        warning = without_none(access=foreseen if foreseen and foreseen.is_access else None)
        return warning | self._result(attempt) | self._obstacles(foreseen, attempt)

    async def place_nearby(self) -> dict[str, object]:
        foreseen = self._foresee()
        # A spot that the map already rules out is not clicked while there is another to try.
        attempt = None if _moving_helps(foreseen) else await self._try_wanted()
        fault = attempt.fault if attempt else foreseen
        if _moving_helps(fault) and foreseen is not Fault.NOT_ADJACENT:
            attempt = await self._try_others(attempt) or attempt
        if attempt is None and foreseen and not foreseen.is_access:
            attempt = await self._try_wanted()  # the game has the last word, and its own words
        attempt = attempt or Attempt(Status.NOT_PLACED, foreseen)

        result = self._result(attempt)
        if self.retries and attempt.tile:
            result |= self._move(fault, attempt.tile)
        elif self.estate and _moving_helps(fault) and not (self.retries or attempt.placed):
            result |= self._suggestion(self.estate)
        return result | self._obstacles(foreseen, attempt)

    def _foresee(self) -> Fault | None:
        """What the map has against the wanted spot."""
        if self.estate is None:
            return None
        wanted = self.wanted
        return Plot(self.estate, wanted.kind, Area.around(wanted.corner, 0)).fault(wanted)

    async def _try_wanted(self) -> Attempt:
        attempt = await self.placer.place(self.wanted)
        if attempt.status is Status.NOT_ON_SCREEN:
            raise not_on_screen()
        return attempt

    async def _try_others(self, first: Attempt | None) -> Attempt | None:
        """The last attempt, or None if there was no other spot to try."""
        attempt = None
        too_close = [self.wanted] if first and first.fault is Fault.NEAR_SIGNPOST else []
        for lot in self._other_spots():
            if any(apart(lot.corner, other.corner) <= SIGNPOST_SHADOW for other in too_close):
                continue
            if reason := self._reason_to_stop():
                self._stopped = reason
                break
            self.retries += 1
            attempt = await self.placer.place(lot)
            if attempt.status is Status.NOT_SELECTED:
                self._stopped = "placement_mode_ended"
            elif attempt.status is Status.NOT_ON_SCREEN:
                self._stopped = "camera_moved"
            elif attempt.fault is Fault.NEAR_SIGNPOST:
                too_close.append(lot)
            if not _moving_helps(attempt.fault) or self.retries == MOST_RETRIES:
                break
        if not (self.retries or self._stopped):
            self._skipped = "no_free_spot_nearby"
        return attempt

    def _other_spots(self) -> Iterator[Lot]:
        (x, y), kind = self.wanted.corner, self.wanted.kind
        if self.estate:
            return alternatives(self.estate, self.wanted, _reach(kind), self.claimed)
        guesses = (
            Lot(kind, Tile(x + dx * step, y + dy * step))
            for step in (2, _reach(kind))
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        )
        return (lot for lot in guesses if lot.clear_of(self.claimed))

    def _reason_to_stop(self) -> str | None:
        if self.shot and self.placer.desk.seconds_since(self.shot.tick) >= LAST_RETRY_SECONDS:
            return "image_too_old"
        return "attempt_limit" if self.retries == self.spare_retries else None

    def _result(self, attempt: Attempt) -> dict[str, object]:
        kind, method = self.wanted.kind, "tile_map" if self.estate else "offsets"
        return attempt.result(kind) | without_none(
            retries=self.retries or None,
            retryMethod=method if self.retries else None,
            retrySkipped=None if attempt.placed else self._skipped,
            retryStopped=self._stopped,
            view=self.placer.view,
            remedy=attempt.remedy(kind),
        )

    def _move(self, why: Fault | None, tile: Tile) -> dict[str, object]:
        asked = self.wanted.middle
        height = self.estate.tiles.height_at(tile) if self.estate else LOW_GROUND
        pixel = pixel_fields(self.shot.camera, tile, height) if self.shot else None
        offset = {"x": tile.x - asked.x, "y": tile.y - asked.y}
        return without_none(moved=why, offsetTiles=offset, at=pixel or None)

    def _suggestion(self, estate: Estate) -> dict[str, object]:
        fit = next(alternatives(estate, self.wanted, SUGGESTION_REACH, self.claimed), None)
        return without_none(
            reach=_reach(self.wanted.kind),
            nearestFit=tile_fields(fit.middle) if fit else None,
            remedy="Send nearestFit as the target, or call find_sites." if fit else None,
        )

    def _obstacles(self, foreseen: Fault | None, attempt: Attempt) -> dict[str, object]:
        if self.estate and foreseen is Fault.BLOCKED and attempt.tile != self.wanted.middle:
            return without_none(blockedBy=obstacles(self.estate, self.wanted) or None)
        return {}


def _moving_helps(fault: Fault | None) -> bool:
    return fault not in (None, Fault.NOT_ADJACENT)


def _reach(kind: Kind) -> int:
    """The most tiles that a building is moved by."""
    return max(4, kind.side + 1)
