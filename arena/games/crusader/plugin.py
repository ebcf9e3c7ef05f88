"""The retail game as the harness finds it."""

from collections.abc import Callable
from pathlib import Path

from actors.findings import Tell
from actors.game import Game, Pace, Plugin, Scale
from arena.castle import castle_game, castle_scale
from arena.games.crusader import build, start
from arena.games.crusader.life import Life
from arena.games.crusader.settings import CrusaderSettings
from arena.games.crusader.system import System, this_system
from scorer.reading import TICKS_PER_REAL_SECOND, Reading
from scorer.score import CRUSADER_BENCH
from tools.crusader.facts.layout import Hotkey
from tools.crusader.hands.hands import PRESS_MS
from tools.inputs import chord


def crusader_game(
    settings: CrusaderSettings, system: Callable[[], System] = this_system
) -> Game[Reading]:
    if settings.build_file:
        build.load(settings.build_file)  # a bad file is refused before anything starts
    life, reference = Life(settings, system), start.REFERENCE_GAMES[settings.map]

    async def scale(first: Reading | None) -> Scale[Reading]:
        state = life.device.first_pause if life.device and first else None
        if state is None:
            return castle_scale(settings, CRUSADER_BENCH, reference)
        unscored = start.off_scale(state.reading, state.gold_owed, settings)
        return castle_scale(settings, CRUSADER_BENCH, reference, unscored, state.reading.tick)

    pace = Pace(
        ticks_per_real_second=TICKS_PER_REAL_SECOND,
        stepped=False,
        pause_key=chord(Hotkey.PAUSE.value, hold_ms=PRESS_MS),
        fast_waits=settings.fast_waits,
    )
    return castle_game(settings, open=life.open, pace=pace, scale=scale)


async def _check(settings: CrusaderSettings, drafts: Path, tell: Tell) -> None:
    from arena.games.crusader.doctor.checks import check_game  # late: only `doctor` needs it

    await check_game(crusader_game(settings), settings, this_system, drafts, tell)


PLUGIN = Plugin(
    settings=CrusaderSettings,
    game=crusader_game,
    package="arena.games.crusader",
    check=_check,
    exclusive=True,
)
