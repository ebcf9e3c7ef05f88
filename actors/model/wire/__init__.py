"""The three wire formats. They turn messages into JSON and events into replies, without I/O."""

from actors.model.wire.anthropic import Anthropic
from actors.model.wire.chat import Chat
from actors.model.wire.format import Wire
from actors.model.wire.responses import Responses

WIRES: dict[str, type[Wire]] = {
    "openai-chat": Chat,
    "openai-responses": Responses,
    "anthropic": Anthropic,
}
