"""A request's bytes. Each turn is serialised once, and then sent as it is in every request."""

from collections.abc import Sequence

import attrs

from actors.model.conversation import Prompt, Turn
from actors.model.messages import LoadPicture, with_pictures
from actors.model.wire.format import Wire, dumps
from actors.model.wire.reader import Json
from tools.declaration import ToolSchema

_BLOCKS_END = b"}]}"  # of a message whose last field is a list of blocks


@attrs.frozen
class _Serialised:
    data: bytes  # its messages, with commas between
    markable: bool  # whether it ends in a block that may carry a cache mark


class Bodies:
    def __init__(
        self, wire: Wire, system: str, tools: Sequence[ToolSchema], load_picture: LoadPicture
    ) -> None:
        self._wire, self._load_picture = wire, load_picture
        envelope = wire.envelope(system, tools)
        leading = envelope.pop(wire.list_name)
        envelope |= wire.endpoint.settings.extra_body
        envelope[wire.list_name] = leading  # last, so that a request begins with the one before
        self._head = dumps(envelope).removesuffix(b"]}") + (b"," if leading else b"")
        self._cache: dict[Turn, _Serialised] = {}

    def of(self, turns: Sequence[Turn], pinned: int = 0) -> list[bytes]:
        """The pieces to send. Turns that are not among these are forgotten."""
        self._cache = {turn: self._cache.get(turn) or self._serialised(turn) for turn in turns}
        marked = self._wire.marked_turns(len(turns), pinned)
        pieces = [self._head]
        for place, turn in enumerate(self._cache.values()):
            if place in marked and turn.markable:
                mark = b',"cache_control":' + dumps(self._wire.cache_mark) + _BLOCKS_END
                pieces += turn.data.removesuffix(_BLOCKS_END), mark, b","
            else:
                pieces += turn.data, b","
        pieces[-1] = b"]}"
        return pieces

    def _serialised(self, turn: Turn) -> _Serialised:
        if isinstance(turn, Prompt):
            said = tuple(with_pictures(said, self._load_picture) for said in turn.said)
            messages = self._wire.prompt(*Prompt(said, turn.calls).sorted())
        else:
            messages = self._wire.response(turn.reply, displaced=turn.displaced)
        return _Serialised(b",".join(map(dumps, messages)), _ends_in_block(messages[-1]))


def _ends_in_block(message: Json) -> bool:
    name, blocks = next(reversed(message.items()))
    if name != "content" or not isinstance(blocks, list) or not blocks:
        return False
    return blocks[-1].get("type") in ("text", "image", "image_url", "tool_result")
