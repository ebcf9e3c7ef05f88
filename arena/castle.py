"""What Town and the retail game share as a `Game`: all but the device, its pace and the scale."""

import functools
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path

import attrs

from actors.endings import BadInput
from actors.game import Briefing, Device, Game, Pace, Question, Scale
from arena.players import SCRIPTS
from arena.reference import PersonsGame, persons_game
from scorer.reading import TICKS_PER_SECOND, Reading
from scorer.score import Anchors, score
from tools.content import Content, Text
from tools.controls import Moment
from tools.crusader import kit
from tools.crusader.briefing.interview import Comparison
from tools.crusader.facts import layout
from tools.crusader.facts.maps import MAPS, MapFacts, MapName
from tools.desk import TurnRules
from tools.fields import field, plain
from tools.inputs import Input, Key

RULES = TurnRules(ticks_per_second=TICKS_PER_SECOND)
HOTKEYS: dict[str, str] = {
    "arrow keys": "scroll",
    "right click": "put down, close",
    layout.Hotkey.PAUSE: "pause",
    layout.Hotkey.KEEP: "keep: taxes",
    layout.Hotkey.GRANARY: "granary: rations",
    layout.Hotkey.MARKET: "market",
    layout.Hotkey.ZOOM_OUT: "zoom out",
    layout.Hotkey.ZOOM_IN: "zoom in",
    layout.Hotkey.FLATTEN: "flatten",
}


@attrs.frozen(kw_only=True)
class CastleSettings:
    map: MapName = field(default="oasis")
    seconds: float | None = field(
        "Game time. Default: the map's budget.", default=None, least=1, most=100_000
    )
    reference: Path | None = field("A person's recorded game, as the scale's 100.", default=None)

    @functools.cached_property
    def person(self) -> PersonsGame | None:
        return persons_game(self.reference, plain(self)) if self.reference else None

    @property
    def facts(self) -> MapFacts:
        return MAPS[self.map]

    @property
    def budget_seconds(self) -> float:
        return self.seconds or self.facts.seconds

    @property
    def off_budget(self) -> str | None:
        """Why a game of this length has no score, if it has none."""
        if self.budget_seconds == self.facts.seconds:
            return None
        return f"only a game of the map's own {self.facts.seconds:,} seconds is on the scale."


def castle_game(
    settings: CastleSettings,
    *,
    open: Callable[[Path | None, Moment | None], AbstractAsyncContextManager[Device[Reading]]],
    pace: Pace,
    scale: Callable[[Reading | None], Awaitable[Scale[Reading]]],
    guide: Callable[[], Content] = lambda: (Text(kit.text_guide()),),
) -> Game[Reading]:
    if settings.person and settings.person.replays != pace.replays:
        raise BadInput(f"game.reference: {settings.reference} is a run of another game.")
    prompt = kit.system_prompt(settings.facts, settings.budget_seconds, RULES)
    return Game(
        title=settings.facts.title,
        open=open,
        pace=pace,
        budget_ticks=RULES.ticks(settings.budget_seconds),
        rules=RULES,
        briefing=Briefing(prompt, guide),
        tools=kit.TOOLS,
        desk=kit.CastleDesk,
        screenshot_width=layout.SCREENSHOT_WIDTH,
        screen_size=(layout.WIDTH, layout.HEIGHT),
        figures=kit.figures,
        headline=kit.HEADLINE,
        report=kit.report,
        scale=scale,
        overview=kit.show_whole_town,
        scripts=SCRIPTS,
        hotkeys=HOTKEYS,
        admits=_keeps_the_speed if pace.stepped else None,
    )


def _keeps_the_speed(event: Input) -> bool:
    """A person plays at the speed that a model does."""
    speed_keys = (layout.Hotkey.FASTER, layout.Hotkey.SLOWER)
    return not (isinstance(event, Key) and event.name in speed_keys)


def anchors_of(reference: Comparison) -> Anchors:
    return Anchors(reference.idle_net_worth, reference.net_worth, reference.population)


def castle_scale(
    settings: CastleSettings,
    name: str,
    reference: Comparison | None,
    unscored: str | None = None,
    first_tick: int = 0,
) -> Scale[Reading]:
    """The scale called `name`, whose 100 is `reference`. `unscored` says why it does not apply."""
    if settings.person:
        name, reference = f"{name}+{settings.person.name}", settings.person.comparison
    anchors = anchors_of(reference) if reference else None
    unscored = unscored or settings.off_budget

    def interview(final: Reading) -> list[Question]:
        played = min((final.tick - first_tick) / TICKS_PER_SECOND, settings.budget_seconds)
        return [Question(*asked) for asked in kit.interview_questions(final, played, reference)]

    if unscored or anchors is None:
        return Scale(score=None, unscored=unscored, interview=interview)
    return Scale(
        score=lambda final: score(
            name, anchors, final.net_worth, final.population, final.popularity
        ),
        interview=interview,
        anchors=attrs.asdict(anchors),
    )
