"""Reading what a player is sent."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from actors.model.messages import Said
from tools.content import Text

Call = tuple[str, dict[str, Any]]
Json = dict[str, Any]


def objects(said: Said) -> Iterator[Json]:
    """The JSON objects among a message's texts. The rest is prose for a model."""
    for block in said.content:
        if isinstance(block, Text) and block.text.startswith("{"):
            try:
                yield json.loads(block.text)
            except json.JSONDecodeError:
                continue


def latest_observation(news: Sequence[Said]) -> Json | None:
    """The last one in which the game could be read."""
    found = [o for said in news for o in objects(said) if "gold" in o.get("stats", ())]
    return found[-1] if found else None
