"""One attempt at an episode, from its journal so far to an ending. One nursery owns it all."""

import contextlib
import math
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import attrs
import trio

from actors import events
from actors.endings import Cause, Ended, Ending, as_ended
from actors.game import Game, Scale
from actors.interview import Interview, Reflect, run_interview
from actors.journal.actor import Watcher, run_journal
from actors.journal.address import Journal
from actors.journal.files import need_picture
from actors.journal.rehearsal import Rehearsal
from actors.keeper import keeper_of
from actors.mailbox import Mailbox, Message, running, serve
from actors.model.actor import run_model
from actors.model.cost.purse import Allowance
from actors.model.endpoint import Endpoint
from actors.model.messages import Script
from actors.past import Past
from actors.player import loop
from actors.player.dialogue import Dialogue, answers_in
from actors.player.outside import Outsider, nobody
from actors.player.rejoin import rejoin
from actors.player.turns import TurnRunner
from actors.player.verdict import decide
from actors.recorder.film import Film
from actors.stage import open_stage
from tools.controls import Moment

if TYPE_CHECKING:
    from actors.model.connection import Transport

INTERRUPTED = Ending(Cause.OPERATOR, "The run was interrupted.")


@attrs.frozen(kw_only=True)
class Episode:
    game: Game[Any]
    past: Past
    source: Endpoint | Script | None  # None if nobody is to be asked
    folder: Path | None = None  # None if nothing is kept or drawn, which only a script can play
    film: Film | None = None
    interview: bool = False
    wall_seconds: float = math.inf  # what is left of the wall limit
    max_cost_usd: float = math.inf
    limits: dict[str, Any] = attrs.Factory(dict)  # the [run] table, for the record
    watchers: Sequence[Watcher] = ()
    # Plays an outside agent's or a person's run on from its record, until it raises `Ended`.
    outside: Callable[[Outsider], Awaitable[NoReturn]] = nobody
    transport: "Transport | None" = None
    allowance: Allowance | None = None
    longest_step: Callable[[], dict[str, Any] | None] = lambda: None


@attrs.frozen
class _Play(Message[events.FinalObservation]):
    """The player's only message."""


async def run_episode(episode: Episode) -> Ending:
    """Play on from `episode.past`. If cancelled, the record still closes with an ending."""
    return await _Attempt(episode, episode.past.to_retrace).run()


async def replay(episode: Episode) -> str | None:
    """Play the whole record again, and name the first way in which it differs."""
    attempt = _Attempt(episode, episode.past.up_to_result, verifying=True)
    ending = await attempt.run()
    if not ending.outcome.counts and ending.cause is not Cause.OPERATOR:
        return ending.detail
    return attempt.rehearsal.loose_end(decided=episode.past.result is not None)


class _Attempt:
    """Read from `run` down: the journal starts, then the model, the game and the player."""

    def __init__(
        self, episode: Episode, retraced: Sequence[events.Event], *, verifying: bool = False
    ) -> None:
        past = episode.past
        self.episode = episode
        self.plays = verifying or past.needs_the_game  # or else only the interview is left
        self.rehearsal = Rehearsal(
            retraced, past.moves if self.plays and past.started.replays else ()
        )
        self.answers = answers_in(retraced)
        from_the_start = self.plays and not past.rejoins
        self.notes = past.started.notes if from_the_start else past.notes
        self.runner: TurnRunner[Any] | None = None
        self.wall_deadline = trio.current_time() + episode.wall_seconds

    async def run(self) -> Ending:
        episode, ending = self.episode, INTERRUPTED
        journalling = partial(
            run_journal,
            folder=episode.folder,
            rehearsal=self.rehearsal,
            secrets=episode.source.secrets if isinstance(episode.source, Endpoint) else (),
            watchers=episode.watchers,
        )
        async with (
            trio.open_nursery() as nursery,
            running(nursery, "journal", journalling, inbox_size=256) as mailbox,
        ):
            journal = Journal(mailbox)
            try:
                ending = await self._from_start_to_interview(nursery, journal)
            except Exception as error:
                ended = as_ended(error)
                ending = ended.ending
                if ending.cause is Cause.HARNESS_ERROR:
                    await journal.note(events.Remark("".join(traceback.format_exception(ended))))
            finally:
                with trio.move_on_after(30, shield=True), contextlib.suppress(Ended):
                    await journal.write(self._closing(ending), durable=True)
        return ending

    async def _from_start_to_interview(self, nursery: trio.Nursery, journal: Journal) -> Ending:
        past = self.episode.past
        receipt = await journal.write(events.AttemptStarted(self.episode.limits))
        async with self._model(nursery, journal) as model:
            dialogue = Dialogue(journal, model, self.answers, receipt.catching_up)
            result = await self._play(nursery, dialogue) if self.plays else past.result
            assert result is not None
            if model is not None:
                await self._debrief(nursery, dialogue, result)
        return result.ending

    @contextlib.asynccontextmanager
    async def _model(
        self, nursery: trio.Nursery, journal: Journal
    ) -> AsyncIterator[Mailbox | None]:
        episode, started, folder = self.episode, self.episode.past.started, self.episode.folder
        if episode.source is None:
            yield None
            return
        modelling = partial(
            run_model,
            source=episode.source,
            journal=journal,
            system_prompt=started.system_prompt,
            tools=started.tools,
            run_id=started.id,
            max_cost_usd=episode.max_cost_usd,
            past=episode.past.events,
            load_picture=partial(need_picture, folder) if folder else lambda undrawn: undrawn,
            transport=episode.transport,
            allowance=episode.allowance,
        )
        async with running(nursery, "model", modelling) as model:
            yield model

    async def _play(self, nursery: trio.Nursery, dialogue: Dialogue) -> events.FinalObservation:
        episode = self.episode
        dialogue.journal.show(events.Progress("the game to open"))
        async with open_stage(
            nursery,
            episode.game,
            dialogue.journal,
            folder=episode.folder,
            film=episode.film,
            rejoin_at=episode.past.moment if episode.past.rejoins else None,
            slips=episode.past.slips,
            wall_deadline=self.wall_deadline,
        ) as (controls, device):
            controls.has_eyes = episode.folder is not None
            await controls.set_replaying(dialogue.catching_up)
            keeper = keeper_of(episode.game, device, episode.folder, dialogue.journal)
            runner = self.runner = TurnRunner(controls, dialogue, self.notes, keeper)
            playing = partial(serve, handle=lambda _: self._to_a_result(runner))
            async with running(nursery, "player", playing) as player:
                result = await player.call(_Play())
            self.notes = runner.desk.notes
            dialogue.journal.show(events.Progress("the video and the game to close"))
        return result

    async def _to_a_result(self, runner: TurnRunner[Any]) -> events.FinalObservation:
        scale = await self._scale(runner)
        try:
            await self._take_turns(runner)
        except Ended as ended:
            if not ended.ending.outcome.counts:
                raise
            ending = ended.ending
        return await decide(runner, scale, ending)

    async def _take_turns(self, runner: TurnRunner[Any]) -> NoReturn:
        past = self.episode.past
        if past.from_outside:
            outsider = Outsider(runner)
            await outsider.catch_up(past.events, replays=past.started.replays)
            await self.episode.outside(outsider)
        await (rejoin(runner, past.events) if past.rejoins else loop.play(runner))

    async def _scale(self, runner: TurnRunner[Any]) -> Scale[Any]:
        past, journal = self.episode.past, runner.dialogue.journal
        journal.show(events.Progress("the scale's reference games"))
        scale = await runner.game.scale(None if past.rejoins else runner.controls.latest)
        if past.rejoins and past.unscored:
            return attrs.evolve(scale, score=None, unscored=past.unscored)
        await journal.write(events.ScaleChosen(scale.anchors, scale.unscored))
        return scale

    async def _debrief(
        self, nursery: trio.Nursery, dialogue: Dialogue, result: events.FinalObservation
    ) -> None:
        past = self.episode.past
        async with running(nursery, "interview", partial(run_interview, dialogue=dialogue)) as host:
            if self.notes.playbook is not None:
                self.notes = await host.call(Reflect(result, self.notes))
            if self.episode.interview and result.questions and not past.interviewed:
                await host.call(Interview(result, self.notes))

    def _closing(self, ending: Ending) -> events.AttemptEnded:
        runner, longest = self.runner, self.episode.longest_step()
        if runner is None:
            return events.AttemptEnded(ending, Moment(0, 0), {}, longest)
        spent = {"game": runner.controls.seconds_spent, "tools": runner.tool_seconds}
        time_ms = {part: round(seconds * 1000, 1) for part, seconds in spent.items()}
        return events.AttemptEnded(ending, runner.controls.now, time_ms, longest)
