"""One game as every kind of client meets it. HTTP, MCP and the page are thin layers over this."""

import enum
import functools
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from typing import Any, NoReturn, TypeVar

import attrs
import trio

from actors.events import RunStarted, ToolEnd, ToolStart, TurnStart
from actors.game import Game, Pixels, Saves, Sounds
from actors.journal.files import Entry
from actors.model.messages import ToolResult
from actors.player.outside import Outsider
from actors.player.turns import Played
from actors.recorder.messages import Capture
from arena.web.parsing import Call, Json
from arena.web.play.screenshots import Screenshots
from arena.web.play.seat import Seat, Vacated
from arena.web.refusal import Refusal
from arena.web.stream.activity import Activity, arguments_text
from arena.web.stream.audience import Audience
from arena.web.stream.window import Window
from tools.content import Content
from tools.fields import FieldError, nearest, parse
from tools.inputs import Key

T = TypeVar("T")

NEWS_SECONDS = 0.2
FEW_VIEWERS = 4  # with more, news goes out less often, so that it costs the game no more


class Mode(enum.StrEnum):
    FREE = "free"  # anyone plays, and nothing is recorded
    AGENT = "agent"  # a scored run of calls
    HUMAN = "human"  # a scored run of a person's input
    WATCH = "watch"  # an episode that a model or a script plays

    @property
    def takes_calls(self) -> bool:
        return self in (Mode.FREE, Mode.AGENT)


@attrs.frozen
class Outcome:
    played: Played | None  # None if the game ended during the turn
    screen: Pixels | None = None


class Host:
    def __init__(self, game: Game[Any], started: RunStarted, mode: Mode) -> None:
        self.game, self.started, self.mode = game, started, mode
        self.audience = Audience()
        self.window = Window(game, self.audience)
        self.activity = Activity(started, self.audience)
        self.seat = Seat(game, self._on_frame)
        self.result: Json | None = None  # what `episode --json` prints, once play is over
        self.last_results: list[ToolResult] = []  # for the turn in which time runs out
        self._told: Json = {}
        self._latest_act: Json | None = None
        self._tools = {tool.name: tool for tool in game.tools}
        if mode is Mode.HUMAN and game.admits is None:
            self.seat.person.play(True)

    @property
    def shown_game(self) -> Game[Any]:
        """The game to put in the episode."""
        return attrs.evolve(self.game, open=self.window.open)

    @property
    def takes_input(self) -> bool:
        return self.mode in (Mode.FREE, Mode.HUMAN) and not self.result and bool(self.game.admits)

    def watch(self, entry: Entry) -> None:
        """A watcher of the journal."""
        self.activity(entry)
        self.window.poke()
        match event := entry.event:
            case TurnStart():
                self.last_results = []
            case ToolStart():
                self.announce_act(event.tool_name, arguments_text(event.args)[:200], event.caller)
            case ToolEnd():
                self.last_results.append(event.result)

    def announce_act(self, act: str, label: str, who: str | None) -> None:
        """Show it over the picture. Of many in a moment, viewers are told only the last."""
        deed = {"act": act, "label": label, "who": who}
        self.window.caption(deed)
        self._latest_act = {"t": "act", **deed}

    def announce_key(self, key: Key, who: str) -> None:
        self.window.caption({"key": key.name, "down": key.down, "who": who})
        self.audience.tell({"t": "key", "k": key.name, "down": key.down, "who": who})

    async def play(self, outsider: Outsider) -> NoReturn:
        self.activity.waiting_for = ""
        await self.seat.play(outsider)

    async def broadcast(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.window.stream, name="frames")
            nursery.start_soon(self.window.stream_sound, name="sound")
            while True:
                self._tell_how_it_stands()
                await trio.sleep(NEWS_SECONDS * max(1, len(self.audience.viewers) / FEW_VIEWERS))

    def close(self, result: Json) -> None:
        self.result = result
        self.seat.vacate()
        self.window.closed_for_good()
        self._tell_how_it_stands()

    def status(self) -> Json:
        started, activity = self.started, self.activity
        return {
            "title": started.title,
            "mode": self.mode,
            "clock": started.clock,
            "ticks": activity.ticks,
            "ticks_per_second": started.ticks_per_second,
            "budget_ticks": None if self.mode is Mode.FREE else started.budget_ticks,
            "turn": activity.turn,
            "waiting_for": activity.waiting_for,
            "by_hand": self.seat.person.wants_to_play,
            "saves": self.mode is Mode.FREE and isinstance(self.window.device, Saves),
            "sound": isinstance(self.window.device, Sounds),
            "viewers": len(self.audience.viewers),
            "ended": self.result is not None,
            "result": self.result,
        }

    async def take_turn(
        self, caller: str, calls: Sequence[Call], *, form: str | None = None, screen: bool = False
    ) -> Outcome:
        """A call that does not fit its tool's declaration is refused here, and costs nothing.

        `form` is the file type of the screenshots, if not the game's own. With `screen`, the
        outcome also has the screen as this turn left it.
        """
        self._require_playable()
        for name, arguments in calls:
            self._check(name, arguments)
        form = form or self.game.screenshot_type.removeprefix("image/")
        recorded = self.mode is not Mode.FREE
        screenshots = Screenshots(form, recorded=recorded)
        # A record must replay, so there each turn has its own pauses, whoever else is waiting.
        unpauses = not recorded and bool(calls) and self._tools[calls[0][0]].unpauses

        async def work(outsider: Outsider) -> tuple[Played, Pixels | None]:
            played = await outsider.take_turn(
                caller, calls, Capture(screenshots.take), pauses=not unpauses
            )
            return played, await self.window.screen() if screen else None

        try:
            played, pixels = await self.seat.do(work, unpauses=unpauses)
        except Vacated as vacated:
            if vacated.begun and self.result and self.result["outcome"] == "valid":
                return Outcome(None)
            raise self._gone() from None
        return Outcome(await screenshots.put_into(played), pixels)

    async def between_turns(self, work: Callable[[Outsider], Awaitable[T]]) -> T:
        try:
            return await self.seat.do(work)
        except Vacated:
            raise self._gone() from None

    @functools.cached_property
    def guide(self) -> Content:
        """What a model is shown before play."""
        return self.game.briefing.guide()

    def _tell_how_it_stands(self) -> None:
        self.activity.tell_news()
        if self._latest_act:
            self.audience.tell(self._latest_act)
            self._latest_act = None
        if (status := self.status()) != self._told:
            self._told = status
            self.audience.tell({"t": "status", **status})

    def _on_frame(self) -> None:
        self.window.attended = self.takes_input and self.seat.person.wants_to_play
        self.window.poke()

    def _require_playable(self) -> None:
        if self.result:
            raise self._gone()
        if not self.mode.takes_calls:
            player = "A person" if self.mode is Mode.HUMAN else "The episode's own player"
            raise Refusal(HTTPStatus.FORBIDDEN, f"{player} plays this game, so it takes no calls.")

    def _check(self, name: str, arguments: object) -> None:
        if name not in self._tools:
            problem = f'There is no tool "{name[:80]}".'
            raise Refusal(HTTPStatus.NOT_FOUND, problem, nearest(name, self._tools))
        try:
            parse(self._tools[name], arguments)
        except FieldError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"{name}: {error}") from None

    def _gone(self) -> Refusal:
        result = self.result or {}
        why = result.get("reason") or "The game time is used up."
        more: Json = {"ended": True, "reason": result.get("cause"), "why": why, "result": result}
        return Refusal(HTTPStatus.GONE, f"The game is over. {why}", **more)
