"""What a wire format must provide, and what the three have in common when they write."""

import abc
import itertools
import json
import re
import uuid
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

import attrs
import pybase64

from actors.model.endpoint import Endpoint
from actors.model.messages import Reply, ToolCall, ToolResult, text_of
from actors.model.wire.reader import Json, Reader, Show
from tools.content import Content, Picture, Text
from tools.declaration import ToolSchema

NO_TEXT = "(no reply)"  # providers refuse a message with nothing in it
_GAP = uuid.uuid4().hex  # no text holds this, since it never leaves `dumps`


@attrs.frozen
class Wire(abc.ABC):
    endpoint: Endpoint
    run_id: str

    list_name: ClassVar[str] = "messages"

    def headers(self) -> dict[str, str]:
        return {"authorization": f"Bearer {self.endpoint.key}"} if self.endpoint.key else {}

    @abc.abstractmethod
    def envelope(self, system: str, tools: Sequence[ToolSchema]) -> Json:
        """A request with no conversation yet. Turns are appended to its `list_name`."""

    @abc.abstractmethod
    def prompt(self, results: Sequence[ToolResult], rest: Content) -> list[Json]: ...

    @abc.abstractmethod
    def response(self, reply: Reply, *, displaced: bool) -> list[Json]: ...

    @abc.abstractmethod
    def reader(self, show: Show) -> Reader: ...

    def marked_turns(self, count: int, pinned: int) -> Collection[int]:
        """Which of `count` turns end in a cache mark."""
        return ()

    @property
    def cache_mark(self) -> Json:
        ttl = self.endpoint.settings.cache_ttl
        return {"type": "ephemeral"} | ({} if ttl == "5m" else {"ttl": ttl})

    @property
    def images_in_results(self) -> bool:
        """Servers that imitate a format drop or refuse an image there; all see one from a user."""
        chosen = self.endpoint.settings.images_in_results
        return self.endpoint.first_party if chosen is None else chosen


@attrs.frozen
class Base64:
    """Stands in JSON for a string: `prefix`, then the picture in base64."""

    picture: Picture
    prefix: str = ""


def data_url(picture: Picture) -> Base64:
    return Base64(picture, f"data:{picture.mime_type};base64,")


def dumps(value: Any) -> bytes:
    return b"".join(json_pieces(value))


def json_pieces(*values: Any) -> list[bytes]:
    """With commas between. Each picture is a piece apart, as the encoder would scan every byte."""
    pictures: list[bytes] = []

    def gap_for(value: Base64) -> str:
        pictures.append(pybase64.b64encode(value.picture.data))
        return value.prefix + _GAP

    text = json.dumps(values, separators=(",", ":"), ensure_ascii=False, default=gap_for)[1:-1]
    *before, last = text.encode(errors="replace").split(_GAP.encode())
    return [*itertools.chain(*zip(before, pictures, strict=True)), last]


def pictures_moved(
    results: Sequence[ToolResult], rest: Content
) -> tuple[list[ToolResult], Content]:
    """Results as text only. Their pictures, each under its call's name, go ahead of `rest`."""
    texts, moved = [], list[Text | Picture]()
    for result in results:
        if pictures := [part for part in result.content if isinstance(part, Picture)]:
            moved += Text(f"From {result.tool_name}:"), *pictures
        text = text_of(result.content) or "The image follows."
        texts.append(attrs.evolve(result, content=(Text(text),)))
    return texts, (*moved, *rest)


def sendable(call: ToolCall) -> ToolCall:
    """A call as history may hold it. A bad name or broken JSON there fails every later request."""
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed"
    readable = isinstance(call.arguments, dict)
    return ToolCall(call.id, name, call.arguments if readable else {"invalid": call.arguments})
