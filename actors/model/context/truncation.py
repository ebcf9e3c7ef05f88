"""Noticing, from its usage, a server that silently cuts the prompt to fit its window."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from actors.model.context.conversation import Prompt, Response, Turn
from actors.model.endpoint import Endpoint
from actors.model.messages import Reply
from actors.model.wire.failures import Failure, Kind
from tools.declaration import ToolSchema

# Tokenizers first split text into such pieces, and never join two of them into one token.
_PIECE = re.compile(r"[^\w\s]?_?[^\W\d_]+|\d{1,3}|[^\w\s]+")
# No model's window is smaller. A count below this is not a cut but a server that counts badly.
_SMALLEST_WINDOW = 1024
_FULL_WINDOWS = {2**power - spare for power in range(11, 17) for spare in (0, 1)}


@attrs.define
class CutDetector:
    endpoint: Endpoint
    system: str
    tools: Sequence[ToolSchema]
    _last_reported: int = 0
    _warning: str | None = None
    _warned: bool = False

    def vet(self, turns: Sequence[Turn], reply: Reply) -> None:
        """Raises `Failure` if this model's first prompt was cut.

        Later a low count earns only a warning, since some servers leave out what they had cached.
        """
        endpoint = self.endpoint
        reported = reply.usage.prompt if reply.usage else 0
        stalled, self._last_reported = reported <= self._last_reported, reported
        if not endpoint.settings.detect_cut_prompt or reported < _SMALLEST_WINDOW:
            return
        if not any(isinstance(t, Response) and t.reply.author == reply.author for t in turns):
            # A prompt that lost only a little shows by being exactly as long as a usual window.
            filled = reported in _FULL_WINDOWS and not (endpoint.first_party or endpoint.openrouter)
            if filled or reported < self._fewest_tokens(turns):
                raise Failure(Kind.CUT, self._words(reported))
        elif stalled and not self._warned and reported < self._fewest_tokens(turns):
            self._warning, self._warned = self._words(reported), True

    def take_warning(self) -> str | None:
        warning, self._warning = self._warning, None
        return warning

    def _fewest_tokens(self, turns: Sequence[Turn]) -> int:
        prompts = (turn for turn in turns if isinstance(turn, Prompt))
        texts = [self.system, *(text for prompt in prompts for text in prompt.texts)]
        for tool in self.tools:
            texts += tool.name, tool.description, *_meaning(tool.parameters)
        return sum(len(_PIECE.findall(text)) for text in texts)

    def _words(self, reported: int) -> str:
        budget = self.endpoint.settings.context_budget
        return (
            f"The server counted only {reported:,} tokens of a longer prompt, so it seems to cut "
            f"prompts silently. Raise its context length to {budget:,} (model.context_budget): "
            "for Ollama, set OLLAMA_CONTEXT_LENGTH and restart it, or set num_ctx in the "
            "Modelfile. If it only counts badly, set model.detect_cut_prompt = false."
        )


def _meaning(schema: dict[str, Any]) -> Iterator[str]:
    """What is left of a schema however briefly a provider rewrites it."""
    yield from (str(schema.get(name, "")) for name in ("type", "description"))
    yield from map(str, schema.get("enum", ()))
    for name, inner in schema.get("properties", {}).items():
        yield f"{name}: ,"
        yield from _meaning(inner)
    if "items" in schema:
        yield from _meaning(schema["items"])
