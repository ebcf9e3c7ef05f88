"""Town as the harness finds it."""

import contextlib
from typing import Any

import attrs

from actors.game import Game, Pace, Plugin, Scale
from arena.castle import CastleSettings, castle_game, castle_scale
from arena.games.town import maps
from arena.games.town.anchors import reference_game, standard_games
from arena.games.town.interface import Town
from arena.games.town.saves import SavingTown
from scorer.reading import TICKS_PER_REAL_SECOND, Reading
from scorer.score import TOWN
from tools.content import Content, Text
from tools.crusader import kit
from tools.crusader.facts.layout import Hotkey
from tools.fields import field
from tools.inputs import Key

PACE = Pace(
    ticks_per_real_second=TICKS_PER_REAL_SECOND,
    stepped=True,
    # Not held, so that a pause costs no tick, however often the model is asked.
    pause_key=(Key(Hotkey.PAUSE.value, True), Key(Hotkey.PAUSE.value, False)),
    replays=True,
)


@attrs.frozen(kw_only=True)
class TownSettings(CastleSettings):
    seed: int = field("0 is the standard map.", default=0, least=0, most=2**63 - 1)


def town_game(settings: TownSettings) -> Game[Reading]:
    def open_town(*_: Any) -> contextlib.nullcontext[SavingTown]:
        return contextlib.nullcontext(
            SavingTown(lambda: Town(maps.generate(settings.map, settings.seed)))
        )

    async def scale(_: Reading | None) -> Scale[Reading]:
        if settings.off_budget:  # not worth two whole games, for the interview alone
            known = standard_games().get(settings.map) if settings.seed == 0 else None
            return castle_scale(settings, TOWN, known)
        return castle_scale(settings, TOWN, await reference_game(game, settings.map, settings.seed))

    game = castle_game(settings, open=open_town, pace=PACE, scale=scale, guide=_guide)
    return game


def _guide() -> Content:
    from arena.games.town.art.guide import guide_pictures  # late: it loads pygame

    return (Text(kit.text_guide()), *guide_pictures())


PLUGIN = Plugin(settings=TownSettings, game=town_game, package="arena.games.town")
