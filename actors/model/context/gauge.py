"""How many tokens a conversation takes."""

from collections.abc import Sequence

import attrs

from actors.model.context.conversation import Prompt, Turn
from tools.content import Text
from tools.declaration import ToolSchema

BYTES_PER_TOKEN = 2.5  # low, so that an estimate errs high


@attrs.frozen
class Gauge:
    """Estimates tokens, given the part of every request that is not conversation."""

    system_bytes: int
    tool_bytes: int
    image_tokens: int

    @classmethod
    def of(cls, system: str, tools: Sequence[ToolSchema], image_tokens: int) -> "Gauge":
        schemas = sum(len(Text.of(attrs.astuple(tool)).text.encode()) for tool in tools)
        return cls(len(system.encode()), schemas, image_tokens)

    def tokens(self, turns: Sequence[Turn]) -> int:
        """The provider's last count, and an estimate of only what was added since."""
        added = 0.0
        for turn in reversed(turns):
            if isinstance(turn, Prompt):
                size = sum(len(text.encode()) for text in turn.texts)
                added += size / BYTES_PER_TOKEN + turn.pictures * self.image_tokens
                continue
            added += len((turn.reply.thinking + turn.as_text()).encode()) / BYTES_PER_TOKEN
            if turn.prompt_tokens:
                return turn.prompt_tokens + round(added)
        return round(added + (self.system_bytes + self.tool_bytes) / BYTES_PER_TOKEN)
