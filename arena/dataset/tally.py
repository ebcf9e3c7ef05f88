"""How an episode's building went, counted from what the tools answered."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from actors.events import Event, ToolEnd
from actors.model.messages import ToolResult
from tools.content import Text

BUILD_TOOL = "build_structure"
_ANCHOR_TOOLS = ("place_near", "expand_storage")


def build_tally(events: Iterable[Event]) -> Counter[str]:
    """By the names of the `build_` and `anchor_` columns."""
    tally = Counter[str]()
    for result in (event.result for event in events if isinstance(event, ToolEnd)):
        if result.tool_name == BUILD_TOOL:
            for placement in _answer(result).get("placements", ()):
                tally["build_attempts"] += 1
                tally[f"build_{_one_of(placement, 'placed', 'unverified')}"] += 1
                tally["build_retries"] += placement.get("retries", 0)
                tally["build_missing"] += "missing" in placement
        elif result.tool_name in _ANCHOR_TOOLS:
            tally["anchor_calls"] += 1
            tally[f"anchor_{_one_of(_answer(result), 'placed', 'partly_placed')}"] += 1
    return tally


def _one_of(answer: dict[str, Any], *statuses: str) -> str:
    return answer["status"] if answer.get("status") in statuses else "failed"


def _answer(result: ToolResult) -> dict[str, Any]:
    """Empty for a call that was refused, or cut short by the end of the game."""
    try:
        answer = json.loads(next((p.text for p in result.content if isinstance(p, Text)), ""))
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
