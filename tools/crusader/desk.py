"""What the castle tools remember between calls, and the observation that they share."""

import attrs

from scorer.reading import Camera, Reading
from tools.content import Content, Text
from tools.controls import Moment
from tools.crusader.facts.layout import SCREENSHOT_HEIGHT, SCREENSHOT_WIDTH
from tools.crusader.hands.hands import Hands
from tools.crusader.look.deliveries import Deliveries
from tools.crusader.look.stats import stats
from tools.crusader.look.watch import Watch
from tools.crusader.results import OBSERVE_OR_TILE, without_none
from tools.declaration import ToolError
from tools.desk import Desk

SHOT_SECONDS = 40  # of game time, for which a screenshot can be aimed at
EVENT_MS = 120_000  # an older message is counted, but not shown
MOST_EVENTS = 20
LEAST_GAP_MS = 2000


@attrs.frozen
class Shot:
    """The latest screenshot, as far as aiming at it goes."""

    tick: int
    camera: Camera | None
    voided_by: str | None = None

    def shows(self, camera: Camera | None) -> bool:
        """A camera that cannot be read is given the benefit of the doubt."""
        return None in (camera, self.camera) or camera == self.camera


@attrs.define
class CastleDesk(Desk[Reading]):
    hands: Hands = attrs.field(init=False)
    watch: Watch = attrs.field(init=False, factory=Watch)
    deliveries: Deliveries = attrs.field(init=False, factory=Deliveries)
    shot: Shot | None = attrs.field(init=False, default=None)
    views: dict[str, Camera | None] = attrs.field(init=False, factory=dict)  # bookmarks 1 to 8
    inventory: Reading | None = attrs.field(init=False, default=None)  # at the last get_inventory
    changed_tick: int = attrs.field(init=False, default=0)  # when the model last ran its town
    read_ms: int = attrs.field(init=False, default=0)  # when the latest reading was taken
    _notices_told: int = attrs.field(init=False, default=0)

    def __attrs_post_init__(self) -> None:
        self.hands = Hands(self.controls)

    def notice(self, at: Moment, reading: Reading) -> None:
        self.read_ms = at.ms
        self.watch.see(reading)
        self.deliveries.see(at.tick, reading)

    async def observation(self, *, screenshot: bool) -> Content:
        reading = await self.controls.read()
        picture = await self.controls.screenshot() if screenshot else None
        if picture:
            self.shot = Shot(self.controls.now.tick, reading.camera if reading else None)
        text = Text.of(
            without_none(
                run_clock=self.run_clock(),
                width=SCREENSHOT_WIDTH if picture else None,
                height=SCREENSHOT_HEIGHT if picture else None,
                warnings=(self.watch.take_warnings(reading) or None) if reading else None,
                **self._events(),
                stats=self.stats(reading) if reading else {"status": "unavailable"},
            )
        )
        return (picture, text) if picture else (text,)

    def stats(self, reading: Reading) -> dict[str, object]:
        return stats(reading, self.deliveries.lately(self.controls.now.tick))

    def seconds_since(self, tick: int) -> float:
        return (self.controls.now.tick - tick) / self.turn.rules.ticks_per_second

    def note_change(self) -> None:
        self.changed_tick = self.controls.now.tick

    def void_shot(self, tool: str) -> None:
        if self.shot:
            self.shot = attrs.evolve(self.shot, voided_by=tool)

    def latest_shot(self) -> Shot:
        """Raises if there is none, or a tool has since changed what the screen shows."""
        if self.shot is None:
            raise ToolError("There is no screenshot to aim at.", remedy=OBSERVE_OR_TILE)
        if self.shot.voided_by:
            raise ToolError(
                f"{self.shot.voided_by} may have moved the view since the last screenshot.",
                remedy=OBSERVE_OR_TILE,
            )
        return self.shot

    def fresh_shot(self) -> Shot:
        shot = self.latest_shot()
        if self.seconds_since(shot.tick) > SHOT_SECONDS:
            raise ToolError(
                f"The last screenshot is over {SHOT_SECONDS} game seconds old.",
                remedy=OBSERVE_OR_TILE,
            )
        return shot

    async def usable_shot(self) -> Shot:
        """The screenshot, if its pixels are still those of the screen."""
        shot, reading = self.fresh_shot(), await self.controls.read()
        if reading and not shot.shows(reading.camera):
            raise ToolError("The view has moved since the last screenshot.", remedy=OBSERVE_OR_TILE)
        return shot

    def _events(self) -> dict[str, object]:
        now, notices = self.controls.now, self.controls.notices
        new, self._notices_told = notices[self._notices_told :], len(notices)
        messages = [notice for notice in new if notice.gap_ms is None]
        shown = [notice for notice in messages if now.ms - notice.at.ms <= EVENT_MS][-MOST_EVENTS:]
        gaps = sum(n.gap_ms for n in new if n.gap_ms and n.gap_ms >= LEAST_GAP_MS)
        return {
            "game_events": [
                {"text": notice.text, "seconds_ago": round(self.seconds_since(notice.at.tick))}
                for notice in shown
            ],
            "game_events_dropped": len(messages) - len(shown) or None,
            "reader_unavailable_seconds": round(gaps / 1000) or None,
        }
