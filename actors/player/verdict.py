"""From the end of play to a result on disk."""

from typing import TypeVar

import trio

from actors.clock.speed import MOST_TICKS_OFF_PACE
from actors.endings import Ending, Outcome
from actors.events import FinalObservation, FinalOverview, Remark, ScaleChosen
from actors.game import Scale
from actors.player.turns import TurnRunner
from actors.recorder.messages import ClosingCue
from tools.content import Picture

R = TypeVar("R")

OVERVIEW_SECONDS = 60


async def decide(runner: TurnRunner[R], scale: Scale[R], ending: Ending) -> FinalObservation:
    game, final = runner.game, await runner.controls.finish()
    scored = scale.score if ending.outcome is Outcome.VALID else None
    if (ticks := final.ticks_off_pace) > MOST_TICKS_OFF_PACE:
        why = f"{ticks:,} ticks ran at another speed, and at most {MOST_TICKS_OFF_PACE} may."
        await runner.record(ScaleChosen(None, why))
        scored = None
    questions = scale.interview(final.reading) if scale.interview else ()
    result = FinalObservation(
        ending=ending,
        at=final.at,
        stats=game.figures(final.reading),
        report=game.report(final.reading),
        score=scored(final.reading) if scored else None,
        state_hash=final.state_hash,
        questions=tuple((question.title, question.text) for question in questions),
    )
    overview = None
    with trio.CancelScope(shield=True):  # no resume comes back for the overview, so a stop waits
        await runner.record(result, durable=True)
        with trio.move_on_after(OVERVIEW_SECONDS):
            overview = await _overview(runner) if runner.controls.has_eyes else None
    runner.controls.cue(ClosingCue(ending.outcome, result.stats, result.score, overview))
    return result


async def _overview(runner: TurnRunner[R]) -> Picture | None:
    try:
        if runner.game.overview:
            await runner.game.overview(runner.desk)
        picture = await runner.controls.screenshot()
        await runner.record(FinalOverview(picture))
    except Exception as error:  # the result stands without its picture
        await runner.dialogue.journal.note(Remark(f"There is no final overview: {error}"))
        return None
    return picture
