"""What the providers refuse, as their docs and their users report it. None of them was called.

A bad signature is refused in other words than theirs, so that the client cannot recover from it
and a test fails. Reading a request checks it, and gives it back in one form for all three formats.
"""

import base64
import hashlib
import json
import re

import attrs

from actors.model.messages import ToolResult, User
from tools.content import Picture, Text

IMAGE_TOKENS = 1400
_FIELDS = {
    "openai-chat": "messages stream_options max_tokens max_completion_tokens reasoning_effort "
    "prompt_cache_key reasoning provider top_p",
    "anthropic": "messages system max_tokens thinking output_config",
    "openai-responses": "input instructions store include max_output_tokens reasoning "
    "prompt_cache_key",
}


class Refusal(Exception):
    def __init__(self, message, status=400):
        super().__init__(message)
        self.message, self.status = message, status


def require(condition, message):
    if not condition:
        raise Refusal(message)


def signature(*parts):
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def unmarked(value):
    """Without cache marks, which move from one request to the next and are no part of a prompt."""
    if isinstance(value, dict):
        return {k: unmarked(v) for k, v in value.items() if k != "cache_control"}
    return [unmarked(item) for item in value] if isinstance(value, list) else value


@attrs.define
class Request:
    api: str
    headers: dict
    raw: bytes = attrs.field(repr=False)
    body: dict = attrs.field(repr=False)
    replies: list = attrs.Factory(list)  # the text of each earlier reply
    news: list = attrs.Factory(list)  # `User` and `ToolResult`, since the last reply
    images: int = 0
    prefix: str = ""  # a hash of all that was read so far
    _image_bytes: int = 0
    _open_calls: dict = attrs.Factory(dict)
    _call_ids: set = attrs.Factory(set)

    @property
    def messages(self):
        return self.body.get("messages") or self.body["input"]

    @property
    def tokens(self):
        return (len(self.raw) - self._image_bytes) // 4 + self.images * IMAGE_TOKENS

    @property
    def last_text(self):
        said = self.news[-1].content if self.news and isinstance(self.news[-1], User) else ()
        return "\n".join(part.text for part in said if isinstance(part, Text))

    def image(self, mime_type, data):
        require(mime_type in ("image/jpeg", "image/png", "image/webp"), "unsupported image type")
        require(data, "image cannot be empty")
        self.images += 1
        self._image_bytes += len(data)
        return Picture.of(base64.b64decode(data, validate=True), mime_type)

    def image_at(self, url):
        head, _, data = url.partition(";base64,")
        return self.image(head.removeprefix("data:"), data)

    def replied(self, text):
        self.require_all_answered()
        require(self.news, "roles must alternate, starting with the user's")
        self.replies.append(text)
        self.news = []

    def called(self, call_id, name, arguments):
        require(
            call_id and call_id not in self._call_ids, f"tool call id {call_id!r} is not unique"
        )
        require(re.fullmatch(r"[\w-]{1,64}", name, re.ASCII), f"invalid tool name {name!r}")
        require(isinstance(arguments, dict), "tool call arguments must be an object")
        require(self.body.get("tools"), "tools must be defined when the history has tool calls")
        self._call_ids.add(call_id)
        self._open_calls[call_id] = name

    def answered(self, call_id, content, is_error=False):
        require(call_id in self._open_calls, f"tool result {call_id!r} has no matching call")
        name = self._open_calls.pop(call_id)
        self.news.append(ToolResult(call_id, name, tuple(content), is_error))

    def said(self, content):
        """Pictures that were moved out of a tool's result are given back to it."""
        self.require_all_answered()
        require(not (self.news and isinstance(self.news[-1], User)), "roles must alternate")
        content = list(content)
        while len(content) > 1 and isinstance(content[1], Picture):
            labels = {Text(f"From {r.tool_name}:"): place for place, r in enumerate(self.news)}
            if content[0] not in labels:
                break
            result = self.news[place := labels[content[0]]]
            self.news[place] = attrs.evolve(result, content=(content[1], *result.content))
            del content[:2]
        if content:
            self.news.append(User(tuple(content)))

    def require_all_answered(self):
        require(not self._open_calls, f"tool calls without results: {list(self._open_calls)}")


def read_request(api, headers, raw, dialect):
    try:
        request = Request(api, headers, raw, json.loads(raw))
        body = request.body
        unknown = body.keys() - {"model", "stream", "tools", *_FIELDS[api].split()}
        require(not unknown, f"Unrecognized request argument: {sorted(unknown)}")
        require(headers.get("content-type") == "application/json", "the body must be JSON")
        require(body["model"] and body["stream"] is True, "this stand-in only streams")
        require(body.get("tools") != [], "`tools` must not be an empty array")
        require(raw.count(b'"cache_control"') <= 4, "a maximum of 4 blocks with cache_control")
        _READERS[api](request, dialect)
        request.require_all_answered()
        require(request.news, "the conversation must end with a user message")
    except (ValueError, LookupError, TypeError) as error:
        raise Refusal(f"malformed request: {error!r}") from None
    return request


def _texts(text):
    """Parts that had to be joined into one string come apart again."""
    require(text.strip(), "text content must be non-empty")
    return [Text(piece) for piece in re.split(r"\n(?=\{\")|(?<=\})\n", text)]


def _openai_parts(request, content, text_type):
    if isinstance(content, str):
        return _texts(content)
    require(content, "content must not be empty")
    parts = []
    for part in content:
        if part["type"] == text_type:
            parts += _texts(part["text"])
        elif text_type == "text":
            parts.append(request.image_at(part["image_url"]["url"]))
        else:
            require(part["type"] == "input_image", f"invalid content type {part['type']}")
            parts.append(request.image_at(part["image_url"]))
    return parts


def _read_chat(request, dialect):
    body = request.body
    require(
        not (body["model"].startswith("gpt-5") and "max_tokens" in body),
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    )
    routed = {"provider", "reasoning"} & body.keys() or b'"cache_control"' in request.raw
    require(dialect == "openrouter" or not routed, "Unrecognized request argument")
    for tool in body.get("tools", ()):
        require(tool["function"]["parameters"]["type"] == "object", "invalid function schema")
    for place, message in enumerate(body["messages"]):
        role = message["role"]
        if role == "assistant":
            _read_chat_reply(request, message, dialect)
        elif role == "tool":
            parts = _openai_parts(request, message["content"], "text")
            require(all(isinstance(p, Text) for p in parts), "images are only allowed for 'user'")
            request.answered(message["tool_call_id"], parts)
        elif role == "user":
            request.said(_openai_parts(request, message["content"], "text"))
        else:
            require(role == "system" and place == 0, f"unexpected role {role}")
        if body["model"].startswith("anthropic/"):
            request.prefix = signature(request.prefix, unmarked(message))


def _read_chat_reply(request, message, dialect):
    calls = message.get("tool_calls")
    require(calls != [] and (calls or message["content"]), "an assistant message cannot be empty")
    if calls and dialect == "kimi":
        require(message.get("reasoning_content"), "reasoning_content is missing in a tool call")
    if calls and dialect == "openrouter" and request.body["model"].startswith("google/"):
        require(message.get("reasoning_details"), "Function call is missing a thought_signature")
    for detail in message.get("reasoning_details", ()):
        signed = signature(request.prefix, detail.get("text"))
        require(detail.get("signature") == signed, "a detail's signature does not hold")
    request.replied(message["content"] or "")
    for call in calls or ():
        function = call["function"]
        request.called(call["id"], function["name"], json.loads(function["arguments"]))


def _anthropic_parts(request, blocks):
    parts = []
    for block in blocks:
        if block["type"] == "text":
            parts += _texts(block["text"])
        else:
            parts.append(request.image(block["source"]["media_type"], block["source"]["data"]))
    return parts


def _read_anthropic(request, dialect):
    body = request.body
    require("anthropic-version" in request.headers, "anthropic-version header is required")
    require(body["max_tokens"] > 0, "max_tokens is required")
    require(all(t["input_schema"]["type"] == "object" for t in body.get("tools", ())), "schema")
    _anthropic_parts(request, body.get("system", ()))
    request.prefix = signature(unmarked([body.get("system"), body.get("tools")]))
    for message in body["messages"]:
        blocks = message["content"]
        require(blocks, "messages must have non-empty content")
        if message["role"] == "assistant":
            _read_anthropic_reply(request, blocks)
        else:
            results = [block for block in blocks if block["type"] == "tool_result"]
            require(blocks[: len(results)] == results, "tool_result blocks must come first")
            for block in results:
                parts = _anthropic_parts(request, block["content"])
                request.answered(block["tool_use_id"], parts, block.get("is_error", False))
            request.said(_anthropic_parts(request, blocks[len(results) :]))
        request.prefix = signature(request.prefix, unmarked(message))


def _read_anthropic_reply(request, blocks):
    texts = _anthropic_parts(request, [block for block in blocks if block["type"] == "text"])
    request.replied("".join(text.text for text in texts))
    for block in blocks:
        if block["type"] == "tool_use":
            require(re.fullmatch(r"[\w-]+", block["id"], re.ASCII), "invalid tool_use id")
            request.called(block["id"], block["name"], block["input"])
        elif block["type"] == "thinking":
            require("cache_control" not in block, "thinking cannot carry cache_control")
            signed = signature(request.prefix, block["thinking"])
            require(block["signature"] == signed, "a block's signature does not hold")


def _read_responses(request, dialect):
    body = request.body
    require(all(t["parameters"]["type"] == "object" for t in body.get("tools", ())), "schema")
    items, replying = body["input"], False
    for before, item, after in zip([{}, *items], items, [*items[1:], {}], strict=False):
        kind = item["type"]
        from_model = kind in ("reasoning", "function_call") or item.get("role") == "assistant"
        if from_model and not replying:
            request.replied("")
        replying = from_model
        if kind == "reasoning":
            require(item.get("encrypted_content") == signature(item["id"]), "Item not found")
            require(after.get("id", "").endswith(item["id"][2:]), "reasoning lacks its successor")
        elif from_model and item.get("id", "").endswith("_r0"):
            require(before.get("type") == "reasoning", "item lacks its required reasoning item")
        if kind == "function_call":
            request.called(item["call_id"], item["name"], json.loads(item["arguments"]))
        elif kind == "function_call_output":
            request.answered(item["call_id"], _openai_parts(request, item["output"], "input_text"))
        elif kind == "message" and from_model:
            request.replies[-1] += "".join(part["text"] for part in item["content"])
        elif kind == "message":
            request.said(_openai_parts(request, item["content"], "input_text"))


_READERS = {
    "openai-chat": _read_chat,
    "anthropic": _read_anthropic,
    "openai-responses": _read_responses,
}
