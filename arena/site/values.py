"""A game as the site knows it, whichever harness recorded it."""

import json
from collections.abc import Mapping
from typing import Any

import attrs

from actors.endings import Outcome
from arena.compare.games import Played
from tools.content import Picture

Json = dict[str, Any]

FULL_BUDGET = 0.99  # a game that was read, paused, this far into its budget counts as whole
FORK, UNLISTED = "a fork", "not listed in evaluation.json"


@attrs.frozen(kw_only=True)
class Card(Played):
    """All that the lists and the leaderboards need. Its `value` is what is ranked."""

    page: str  # the name of its folder in the site
    original: bool  # from the Crusader Bench dataset
    kind: str  # of player: "model", "script", "agent" or "human"
    title: str  # of the map
    version: tuple[int, ...] | None  # None for a trial
    version_name: str
    on_scale: bool  # its value is a 0-100 score
    barred: str | None  # why it is on no board
    series: str | None
    episode: int | None
    started_at: int  # Unix ms
    turns: int
    cost_usd: float | None
    list_prices: bool  # the cost is worked out, not billed

    def __attrs_post_init__(self) -> None:
        """One absurd figure must cost the site its own game only, not every board."""
        if not all(abs(number or 0) < 1e14 for number in (self.value, self.cost_usd)):
            raise ValueError("its result or its cost is out of range")

    @property
    def counts(self) -> bool:
        return self.value is not None or self.outcome.counts

    @property
    def failed(self) -> bool:
        return self.value is None and self.outcome is Outcome.MODEL_FAILURE


@attrs.frozen
class Call:
    name: str
    arguments: str
    result: str | None = None  # None if the game ended first
    failed: bool = False
    pictures: tuple[Picture, ...] = ()


@attrs.define(kw_only=True)
class Turn:
    number: int  # 0 is the preparation
    seconds: float | None  # of game time, as it began
    picture: Picture | None  # the latest that the player had been sent
    fresh: bool  # False if an earlier turn had the same
    thinking: str
    text: str
    asides: list[str]  # what befell the run since the last turn
    calls: list[Call] = attrs.Factory(list)
    told: list[str] = attrs.Factory(list)  # by the harness, afterwards


@attrs.define
class Transcript:
    """Sorts a conversation into turns."""

    turns: list[Turn] = attrs.Factory(list)
    asides: list[str] = attrs.Factory(list)
    _picture: Picture | None = None

    def begin(self, number: int, seconds: float | None, thinking: str, text: str) -> None:
        fresh = not self.turns or self.turns[-1].picture != self._picture
        self.turns.append(
            Turn(
                number=number,
                seconds=seconds,
                picture=self._picture,
                fresh=fresh,
                thinking=thinking,
                text=text,
                asides=self.asides,
            )
        )
        self.asides = []

    def call(self, name: str, arguments: object) -> None:
        if self.turns:
            self.turns[-1].calls.append(Call(name, json.dumps(arguments, ensure_ascii=False)))

    def answer(self, text: str, pictures: list[Picture], failed: bool) -> None:
        self._see(pictures)
        if self.turns and (calls := self.turns[-1].calls):
            calls[-1] = Call(calls[-1].name, calls[-1].arguments, text, failed, tuple(pictures))

    def tell(self, text: str, pictures: list[Picture]) -> None:
        self._see(pictures)
        if self.turns and text:
            self.turns[-1].told.append(text)

    def _see(self, pictures: list[Picture]) -> None:
        self._picture = pictures[-1] if pictures else self._picture


@attrs.frozen
class Attempt:
    label: str
    outcome: str
    detail: str | None


@attrs.frozen(kw_only=True)
class Story:
    """All that is on a game's page."""

    card: Card
    ending: str | None  # why, unless it is valid
    unscored: str | None
    parts: Mapping[str, float]
    anchors: Mapping[str, float]  # such as idle_net_worth and reference_population
    headline: Mapping[str, str]  # the figures to show, with their labels
    final: Mapping[str, Any]
    report: Mapping[str, Any]
    timeline: list[Json]
    game_seconds: float | None
    budget_seconds: float | None
    tokens: int | None
    facts: Mapping[str, Any]  # about the run, by their labels
    system_prompt: str
    overview: Picture | None
    turns: list[Turn]
    interview: list[tuple[str, str, str]]  # title, question and answer
    notes: Mapping[str, str]  # what the player wrote down, by title
    attempts: list[Attempt]
    analysis: str | None = None
    video: bool = False
    chapters: Mapping[int, float] = attrs.Factory(dict)  # each turn's second in the video
