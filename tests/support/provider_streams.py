"""The stand-in provider's answers, as each wire format streams them."""

import json

import attrs

from tests.support.provider_rules import signature

OUTPUT_TOKENS = 50
BILLED_PER_TOKEN = 1e-6


@attrs.frozen
class Answer:
    text: str = ""
    calls: tuple = ()  # (name, arguments): an object, or text to send as it is
    thinking: str = "Let me think."
    cut_off: bool = False
    prompt_tokens: int | None = None  # instead of the true count
    usage: bool = True
    call_id: str | None = None  # for every call, instead of a fresh one


def event(data, name=None):
    head = f"event: {name}\n" if name else ""
    return f"{head}data: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


def events_of(request, answer, number, tokens, dialect):
    calls = [
        (
            f"tool_{number}_{place}" if answer.call_id is None else answer.call_id,
            name,
            arguments if isinstance(arguments, str) else json.dumps(arguments),
        )
        for place, (name, arguments) in enumerate(answer.calls)
    ]
    tokens = tokens if answer.prompt_tokens is None else answer.prompt_tokens
    if request.api == "openai-chat":
        return [*map(event, _chat(request, answer, calls, tokens, dialect)), b"data: [DONE]\n\n"]
    if request.api == "anthropic":
        events = _anthropic(request, answer, calls, tokens)
    else:
        events = _responses(request, answer, calls, tokens, number)
    return [event(data, data["type"]) for data in events]


def error_body(api, status, message):
    kind = "invalid_request_error" if status < 429 else "api_error"
    wrapper = {"type": "error"} if api == "anthropic" else {}
    return wrapper | {"error": {"type": kind, "message": message}}


def error_event(api, message):
    if api == "openai-responses":
        return event({"type": "error", "code": "server_error", "message": message}, "error")
    return event(error_body(api, 500, message), "error" if api == "anthropic" else None)


def _pieces(text):
    return [piece for piece in (text[: len(text) // 2], text[len(text) // 2 :]) if piece]


def _chat(request, answer, calls, tokens, dialect):
    def chunk(finish_reason=None, **delta):
        return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}

    yield chunk(role="assistant", content="")
    detail = {"type": "reasoning.text", "index": 0}
    for piece in _pieces(answer.thinking):
        if dialect == "openrouter":
            yield chunk(reasoning=piece, reasoning_details=[detail | {"text": piece}])
        elif dialect != "plain":
            yield chunk(**{"reasoning_content" if dialect == "kimi" else "reasoning": piece})
    if answer.thinking and dialect == "openrouter":
        signed = signature(request.prefix, answer.thinking)
        yield chunk(reasoning_details=[detail | {"signature": signed}])
    for piece in _pieces(answer.text):
        yield chunk(content=piece)
    for index, (call_id, name, arguments) in enumerate(calls):
        function = {"name": name, "arguments": ""}
        yield chunk(tool_calls=[{"index": index, "id": call_id, "function": function}])
        for piece in _pieces(arguments):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    last = chunk("length" if answer.cut_off else "tool_calls" if calls else "stop")
    usage = {
        "prompt_tokens": tokens,
        "completion_tokens": OUTPUT_TOKENS,
        "prompt_tokens_details": {"cached_tokens": tokens // 2},
    }
    if answer.usage and dialect == "kimi":
        last["choices"][0]["usage"] = usage
    yield last
    if answer.usage and dialect == "openrouter":
        cost = (tokens + OUTPUT_TOKENS) * BILLED_PER_TOKEN
        yield {"choices": [], "provider": "Upstream", "usage": usage | {"cost": cost}}
    elif answer.usage and dialect != "kimi" and request.body.get("stream_options"):
        yield {"choices": [], "usage": usage}


def _anthropic(request, answer, calls, tokens):
    usage = {"input_tokens": tokens - tokens // 2, "cache_read_input_tokens": tokens // 2}
    usage = usage | {"output_tokens": 1} if answer.usage else None
    yield {"type": "message_start", "message": {"role": "assistant", "usage": usage}}
    blocks = []
    if answer.thinking:
        signed = signature(request.prefix, answer.thinking)
        deltas = [{"type": "thinking_delta", "thinking": p} for p in _pieces(answer.thinking)]
        deltas.append({"type": "signature_delta", "signature": signed})
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, deltas))
    deltas = [{"type": "text_delta", "text": piece} for piece in _pieces(answer.text)]
    blocks.append(({"type": "text", "text": ""}, deltas))  # even if it stays empty
    for call_id, name, arguments in calls:
        deltas = [{"type": "input_json_delta", "partial_json": p} for p in _pieces(arguments)]
        blocks.append(({"type": "tool_use", "id": call_id, "name": name, "input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield from ({"type": "content_block_delta", "index": index, "delta": d} for d in deltas)
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "ping"}
    stop_reason = "max_tokens" if answer.cut_off else "tool_use" if calls else "end_turn"
    usage = {"input_tokens": None, "output_tokens": OUTPUT_TOKENS} if answer.usage else None
    yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(request, answer, calls, tokens, number):
    yield {"type": "response.created", "response": {"status": "in_progress"}}
    items = []
    if answer.text:
        content = [{"type": "output_text", "text": answer.text, "annotations": []}]
        message = {"type": "message", "role": "assistant", "content": content}
        items.append((message | {"phase": "commentary"}, "output_text", answer.text))
    for call_id, name, arguments in calls:
        call = {"type": "function_call", "call_id": call_id, "name": name, "arguments": arguments}
        items.append((call, "function_call_arguments", arguments))
    # The id of an item that follows reasoning ends as that reasoning's does.
    for place, (item, _, _) in enumerate(items):
        item["id"] = f"it_{number}_{'r' if answer.thinking else 'n'}{place}"
    if answer.thinking:
        summary = [{"type": "summary_text", "text": answer.thinking}]
        reasoning = {"type": "reasoning", "id": f"rs_{number}_r0", "summary": summary}
        if "reasoning.encrypted_content" in request.body.get("include", ()):
            reasoning["encrypted_content"] = signature(reasoning["id"])
        items.insert(0, (reasoning, "reasoning_summary_text", answer.thinking))
    for item, name, text in items:
        yield {"type": "response.output_item.added", "item": {k: item[k] for k in ("type", "id")}}
        yield from ({"type": f"response.{name}.delta", "delta": p} for p in _pieces(text))
        yield {"type": "response.output_item.done", "item": item}
    usage = {
        "input_tokens": tokens,
        "output_tokens": OUTPUT_TOKENS,
        "input_tokens_details": {"cached_tokens": tokens // 2},
    }
    response = {"usage": usage if answer.usage else None}
    if answer.cut_off:
        response["incomplete_details"] = {"reason": "max_output_tokens"}
    yield {
        "type": f"response.{'incomplete' if answer.cut_off else 'completed'}",
        "response": response,
    }
