"""A request's bytes. A turn is serialised once, and then sent as it is in every request.

Every write to a socket costs a turn of the scheduler, and joining pieces for each request would
copy the whole conversation. So turns that have settled are joined once, into runs, and only the
run is kept. The few turns after them are joined for each request.
"""

from collections.abc import Sequence

import attrs

from actors.model.context.conversation import Prompt, Turn
from actors.model.messages import LoadPicture, with_pictures
from actors.model.wire.format import Wire, dumps, json_pieces
from actors.model.wire.reader import Json
from actors.model.wire.routing import routing_for
from tools.declaration import ToolSchema

_RUN_BYTES = 1 << 20
_MARKED_TURNS = 3  # the newest, which may yet lose a cache mark
_BLOCKS_END = b"}]}"  # of a message whose last field is a list of blocks

_Placed = tuple[Turn, bool]  # with whether it carries a cache mark


@attrs.frozen
class _Serialised:
    pieces: list[bytes]  # its messages, with commas between
    markable: bool  # whether it ends in a block that may carry a cache mark


@attrs.frozen
class _Run:
    turns: list[_Placed]
    data: bytes


class Bodies:
    def __init__(
        self, wire: Wire, system: str, tools: Sequence[ToolSchema], load_picture: LoadPicture
    ) -> None:
        self._wire, self._load_picture = wire, load_picture
        envelope = wire.envelope(system, tools)
        leading = envelope.pop(wire.list_name)
        envelope |= wire.endpoint.settings.extra_body
        if wire.endpoint.openrouter:
            envelope.pop("provider", None)  # it is part of the routing
        envelope[wire.list_name] = leading  # last, so that a request begins with the one before
        self._head = dumps(envelope).removesuffix(b"]}") + (b"," if leading else b"")
        self._mark = b',"cache_control":' + dumps(wire.cache_mark) + _BLOCKS_END
        self._runs: list[_Run] = []
        self._loose: dict[Turn, _Serialised] = {}

    def of(
        self, turns: Sequence[Turn], pinned: int = 0, upstream: str | None = None
    ) -> list[bytes]:
        """The pieces to send. Turns that are not among these are forgotten."""
        marked = self._wire.marked_turns(len(turns), pinned)
        rest = self._after_runs([(turn, place in marked) for place, turn in enumerate(turns)])
        unsettled = _MARKED_TURNS if marked else 1  # the last may yet grow
        loose, self._loose = self._loose, {}
        batch: list[_Placed] = []
        pieces: list[bytes] = []
        for place, (turn, has_mark) in enumerate(rest, 1):
            serialised = loose.pop(turn) if turn in loose else self._serialised(turn)
            self._loose[turn] = serialised
            batch.append((turn, has_mark))
            if has_mark and serialised.markable:
                *front, last = serialised.pieces
                pieces += *front, last.removesuffix(_BLOCKS_END), self._mark, b","
            else:
                pieces += *serialised.pieces, b","
            if len(rest) - place >= unsettled and sum(map(len, pieces)) >= _RUN_BYTES:
                self._runs.append(_Run(batch, b"".join(pieces)))
                batch, pieces, self._loose = [], [], {}
        routing = routing_for(self._wire.endpoint, upstream)
        end = b'],"provider":' + dumps(routing) + b"}" if routing else b"]}"
        return [self._head, *(run.data for run in self._runs), b"".join([*pieces[:-1], end])]

    def _after_runs(self, turns: list[_Placed]) -> list[_Placed]:
        """The turns that no run holds, once the runs that no longer lead them are dropped."""
        start = 0
        for count, run in enumerate(self._runs):
            end = start + len(run.turns)
            if end >= len(turns) or run.turns != turns[start:end]:
                del self._runs[count:]
                break
            start = end
        return turns[start:]

    def _serialised(self, turn: Turn) -> _Serialised:
        if isinstance(turn, Prompt):
            said = tuple(with_pictures(said, self._load_picture) for said in turn.said)
            messages = self._wire.prompt(*Prompt(said, turn.calls).arranged())
        else:
            messages = self._wire.response(turn.reply, displaced=turn.displaced)
        return _Serialised(json_pieces(*messages), _ends_in_block(messages[-1]))


def _ends_in_block(message: Json) -> bool:
    name, blocks = next(reversed(message.items()))
    if name != "content" or not isinstance(blocks, list) or not blocks:
        return False
    return blocks[-1].get("type") in ("text", "image", "image_url", "tool_result")
