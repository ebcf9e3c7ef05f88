"""What an outside player is told: how to reach this game, then what a model would be told."""

import functools
import tomllib
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import Any

from arena.web.host import Host, Mode
from arena.web.parsing import MOST_CALLS
from arena.web.refusal import Refusal
from tools.content import Content, Picture, Text


class Briefer:
    """In one of the game's languages; by default, in that of its system prompt."""

    def __init__(self, host: Host, language: str | None = None) -> None:
        handbooks = host.game.briefing.handbooks
        languages = [*handbooks] or ["en"]
        chosen = (language or languages[0]).strip().casefold()
        if chosen not in languages:
            hint = f"Choose from: {', '.join(languages)}."
            raise Refusal(HTTPStatus.BAD_REQUEST, f'There is no briefing in "{chosen}".', hint)
        self._host, self._handbook, self._words = host, handbooks.get(chosen), _words_in(chosen)

    def over_http(self, url: str, *, whole: bool) -> str:
        parts = [*self._how_to_call(url)] if self._host.mode.takes_calls else []
        parts += (
            self._words["picture"].format(url=url, path=part.path)
            if isinstance(part, Picture)
            else part.text
            for part in (self._opening(), *(self._manual() if whole else ()))
        )
        return "\n\n".join(parts) + "\n"

    def mcp_instructions(self) -> str:
        rules = self._turn_rules("turn")
        return "\n\n".join((self._words["guide_first"], rules, self._opening().text))

    def mcp_guide(self) -> Content:
        return (Text(self._turn_rules("turn")), self._opening(), *self._manual())

    def _how_to_call(self, url: str) -> Iterator[str]:
        game, words = self._host.game, self._words["http"]
        yield words["tools"].format(url=url, tool=game.tools[0].name, most_calls=MOST_CALLS)
        if game.keys:
            yield words["keys"].format(url=url, key=next(iter(game.keys.pad)))
        if self._host.mode is Mode.FREE:
            yield words["saves"].format(url=url)
        yield self._words["turns"]["heading"]
        yield self._turn_rules("/api/turn")

    def _opening(self) -> Text:
        """Enough of the game's own briefing to start with."""
        prompt = self._host.game.briefing.system_prompt
        return Text(self._handbook.controls if self._handbook else prompt)

    def _manual(self) -> Content:
        if self._handbook is None:
            return self._host.guide
        return (Text(self._handbook.manual),) if self._handbook.manual else ()

    def _turn_rules(self, batch: str) -> str:
        """`batch` names the way to make several calls at once."""
        started, rules, words = self._host.started, self._host.game.rules, self._words["turns"]
        free = self._host.mode is Mode.FREE
        lines = [
            words["together"].format(batch=batch, actions=rules.actions),
            self._words["clocks"][started.clock],
        ]
        if rules.minimum_seconds >= 1:
            lines.append(words["minimum"].format(minimum=rules.minimum_seconds))
        seconds = started.budget_ticks / started.ticks_per_second
        lines.append(words["free"] if free else words["scored"].format(seconds=seconds))
        if self._handbook is None:  # the system prompt stands in, and is written for an episode
            lines += [words["not_judged"], words["replies"]] if free else [words["replies"]]
        return "\n".join(f"- {line}" for line in lines)


@functools.cache
def _words_in(language: str) -> dict[str, Any]:
    """English, for a language that has no file here. `zh-tw` is `zh`."""
    files = {file.stem: file for file in Path(__file__).parent.glob("*.toml")}
    file = files.get(language.partition("-")[0], files["en"])
    return tomllib.loads(file.read_text(encoding="utf-8"))
