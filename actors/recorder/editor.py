"""The edit: frames and cues go in, in the order of play, and the finished video comes out."""

import contextlib
import io
import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image

from actors.endings import Outcome
from actors.game import Figures, Game, Pixels
from actors.recorder import captions, panels
from actors.recorder.canvas import Canvas
from actors.recorder.film import Film
from actors.recorder.layout import GAME, Box
from actors.recorder.lettering import one_line
from actors.recorder.messages import CallCue, ClosingCue, InputCue, PlanCue, TurnCue
from actors.recorder.overlay import Overlay, scene_of
from actors.recorder.pacing import FRAME_MS
from actors.recorder.panels import CARD_LINES, CARD_WIDTH, PROSE, Card, Chart, Pairs, Panel
from actors.recorder.pixels import pixels_of
from actors.recorder.reel import QUICK, SMALL, Reel
from actors.recorder.studio import Backdrop, Footage, Job
from actors.scrub import Private, own_words_of, scrub
from tools.inputs import Key

TYPED_A_FRAME = 600 * FRAME_MS // 1000  # characters
SHORTEST_CARD_MS, LONGEST_CARD_MS = 1500, 4000
CLOSING_MS = 6000
_READING_MS = 4  # for each character of a card
_LONGEST_TEXT = 1000  # more than any panel has room for
_MOST_CALLS = 14


def edit(jobs: Iterable[Job], film: Film, game: Game[Any]) -> None:
    with contextlib.closing(Reel(film.folder, QUICK if film.scripted else SMALL)) as reel:
        editor = _Editor(reel, film, game)
        for job in jobs:
            editor.take(job)


class _Editor:
    def __init__(self, reel: Reel, film: Film, game: Game[Any]) -> None:
        self._reel, self._game, self._scripted = reel, game, film.scripted
        own_words = own_words_of(game.title, film.player, game.briefing.system_prompt)
        self._private = Private.here(film.secrets, own_words)
        self._title = self._safe(game.title)
        self._player = self._safe(film.player)
        if film.scripted and "script" not in self._player:
            self._player += " (a script)"
        self._canvas = Canvas()
        self._painted: dict[Box, Panel] = {}
        self._scene: Pixels = np.zeros((GAME.height, GAME.width, 4), np.uint8)
        self._overlay = Overlay(game.screen_size)
        self._charted, label = next(iter(game.headline.items()), ("", ""))
        self._card: Panel = Chart(label) if film.scripted else Card("", (), lit=False)
        self._turn, self._tick = reel.last_chapter.turn, reel.last_chapter.tick
        self._turn_unseen, self._pace = False, "PAUSED"
        self._figures = self._headline({})
        self._plan: Pairs = ()
        self._calls: Pairs = ()

    def take(self, job: Job) -> None:
        match job:
            case Footage(pixels, frame, speed):
                self._scene, self._tick = scene_of(pixels), frame.at.tick
                if frame.figures is not None:
                    self._update_figures(frame.figures)
                self._show(FRAME_MS, f"{speed}× SPEED")
            case Backdrop(pixels):
                self._scene = scene_of(pixels)
            case TurnCue():
                self._begin_turn(job)
            case CallCue(name, arguments):
                call = (self._safe(name), self._safe(captions.arguments(arguments)))
                self._calls = (*self._calls, call)[-_MOST_CALLS:]
                self._overlay.label = self._safe(", ".join(captions.subjects(arguments)))
            case InputCue(_, Key(name, down)):
                self._overlay.add(Key(self._safe(name), down))
            case InputCue():
                self._overlay.add(job.input)
            case PlanCue(plan):
                self._plan = tuple((self._safe(step.step), step.status) for step in plan)
            case ClosingCue():
                self._close(job)

    def _safe(self, text: str) -> str:
        """All text passes here. It is cut last, since half a key would no longer be found."""
        return scrub(one_line(scrub(text, self._private)), self._private)[:_LONGEST_TEXT]

    def _update_figures(self, figures: Figures) -> None:
        self._figures = self._headline(figures)
        if isinstance(self._card, Chart):
            played = self._tick / self._game.budget_ticks
            self._card = self._card.extended(played, figures.get(self._charted))

    def _headline(self, figures: Figures) -> Pairs:
        def shown(value: object) -> str:
            return self._safe(value) if isinstance(value, str) else captions.figure(value)

        return tuple(
            (label, shown(figures.get(name))) for name, label in self._game.headline.items()
        )

    def _begin_turn(self, cue: TurnCue) -> None:
        self._finish_turn()
        self._turn, self._turn_unseen = cue.turn, True
        self._reel.chapter(cue.turn, self._tick)
        if not self._scripted:
            self._overlay.clear()
            self._calls = ()
            self._type_card(self._safe(cue.reasoning) or "(No reasoning or words were given.)")

    def _finish_turn(self) -> None:
        """A chapter needs a frame, even if its turn only looked."""
        if self._turn_unseen:  # a script's pauses are cut, so the word would only flicker
            self._show(FRAME_MS, self._pace if self._scripted else "PAUSED")

    def _type_card(self, reasoning: str) -> None:
        lines = tuple(PROSE.wrap(reasoning, CARD_WIDTH, CARD_LINES))
        starts = [0, *itertools.accumulate(map(len, lines))]
        left_ms = min(LONGEST_CARD_MS, SHORTEST_CARD_MS + _READING_MS * starts[-1])
        heading = f"TURN {self._turn} · REASONING"
        for typed in range(TYPED_A_FRAME, starts[-1], TYPED_A_FRAME):
            shown = (line[: max(0, typed - at)] for line, at in zip(lines, starts, strict=False))
            self._card = Card(heading, tuple(shown), lit=True)
            self._show(FRAME_MS, "THINKING")
            left_ms -= FRAME_MS
        self._card = Card(heading, lines, lit=True)
        self._show(left_ms, "THINKING")
        self._card = Card(heading, lines, lit=False)

    def _close(self, cue: ClosingCue) -> None:
        self._finish_turn()
        self._figures = self._headline(cue.figures)
        if cue.overview and cue.overview.data:
            overview = Image.open(io.BytesIO(cue.overview.data)).convert("RGB")
            self._scene = scene_of(pixels_of(overview))
        if cue.outcome == Outcome.VALID:
            self._tick = self._game.budget_ticks  # the last frame came a moment before the end
        self._card = _result(cue)
        self._overlay = Overlay(self._game.screen_size)
        self._show(CLOSING_MS, "FINISHED")

    def _show(self, ms: int, pace: str) -> None:
        self._canvas.paint(GAME, self._overlay.next_frame(self._scene))
        self._paint_panels(pace)
        self._reel.add(self._canvas.frame, ms)
        self._turn_unseen, self._pace = False, pace

    def _paint_panels(self, pace: str) -> None:
        seconds, budget = (
            int(ticks / self._game.rules.ticks_per_second)
            for ticks in (self._tick, self._game.budget_ticks)
        )
        current: tuple[Panel, ...] = (
            panels.Header(self._title, self._player, self._turn, seconds, budget, pace),
            panels.Headline(self._figures),
            panels.Work(self._plan, self._calls),
            self._card,
        )
        for panel in current:
            if self._painted.get(panel.box) != panel:
                self._painted[panel.box] = panel
                self._canvas.paint(panel.box, pixels_of(panel.paint()))


def _result(cue: ClosingCue) -> panels.Result:
    if score := cue.score:
        parts = ((name.replace("_", " "), f"{points:+.1f}") for name, points in score.parts.items())
        caption = f"SCORE · {score.scale.upper()} SCALE"
        return panels.Result(caption, f"{score.total:z.1f}", tuple(parts))
    verdict = "time is up" if cue.outcome == Outcome.VALID else cue.outcome.replace("_", " ")
    return panels.Result("NOT SCORED", verdict.capitalize())
