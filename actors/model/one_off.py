"""Requests outside an episode, with the same retries: one question, and an endpoint's check."""

import io
import math
import uuid
from collections.abc import Callable, Sequence

import attrs
from PIL import Image

from actors.endings import Cause, Ended
from actors.events import Event
from actors.findings import Finding
from actors.model.asking import Purpose
from actors.model.client import RETRY_SECONDS, Overflow, Request, open_client
from actors.model.connection import Transport
from actors.model.context.conversation import Prompt
from actors.model.context.gauge import Gauge
from actors.model.cost.purse import Purse
from actors.model.endpoint import Endpoint
from actors.model.events import Delta, Replied, RequestFailed, RequestStarted
from actors.model.messages import StopReason, User
from actors.model.wire.body import Bodies
from tools.content import Content, Picture, Text
from tools.declaration import ToolSchema

_COLOUR = "green"
_REPORT = ToolSchema(
    "report_colour",
    "Report a colour, in one English word.",
    {"type": "object", "properties": {"colour": {"type": "string"}}, "required": ["colour"]},
)


@attrs.frozen
class _Onlooker:
    watch: Callable[[Event], None] | None
    purse: Purse

    async def starting(self, request: Request) -> None:
        estimate = self.purse.estimate(request.tokens)
        await self.purse.admit(estimate)
        self.purse.add(RequestStarted(request.kind, estimate))

    async def failed(self, event: RequestFailed) -> None:
        self.purse.add(event)
        self.show(event)

    def show(self, delta: Delta | RequestFailed) -> None:
        if self.watch:
            self.watch(delta)


async def ask_once(
    endpoint: Endpoint,
    content: Content,
    *,
    system_prompt: str = "",
    tools: Sequence[ToolSchema] = (),
    waits: Sequence[float] = RETRY_SECONDS,
    watch: Callable[[Event], None] | None = None,
    purse: Purse | None = None,
    transport: Transport | None = None,
) -> Replied:
    """The reply and its charge, or `Ended`. `watch` sees each `Delta` and `RequestFailed`."""
    purse, turns = purse or Purse(endpoint, math.inf), [Prompt((User(content),))]
    tokens = Gauge.of(system_prompt, tools, endpoint.settings.image_tokens).tokens(turns)
    async with open_client(endpoint, str(uuid.uuid4()), transport, waits) as client:
        bodies = Bodies(client.wire, system_prompt, tools, lambda picture: picture)
        request = Request(Purpose.INTERVIEW, bodies.of(turns), tokens)
        try:
            replied = await client.send(request, _Onlooker(watch, purse))
        except Overflow as overflow:
            raise Ended(Cause.CONTEXT, f"The request is too big. {overflow}") from None
    purse.add(replied)
    return replied


async def check_endpoint(
    endpoint: Endpoint, *, waits: Sequence[float] = (2,), transport: Transport | None = None
) -> tuple[Finding, ...]:
    """One small request, which asks for a picture's colour through a tool."""
    sighted = endpoint.settings.images
    content: Content = (Text(f"Call {_REPORT.name} with the colour of grass."),)
    if sighted:
        content = (_swatch(), Text(f"Call {_REPORT.name} with the colour of this picture."))
    try:
        replied = await ask_once(
            endpoint, content, tools=[_REPORT], waits=waits, transport=transport
        )
    except Ended as ended:
        return (Finding("endpoint", False, str(ended)),)
    answered = f"{endpoint.model} answered in {replied.duration_ms / 1000:.1f} s."
    vision = (_vision(replied),) if sighted else ()
    return Finding("endpoint", True, answered), _tools(replied), *vision, _usage(replied, endpoint)


def _swatch() -> Picture:
    jpeg = io.BytesIO()
    Image.new("RGB", (128, 128), _COLOUR).save(jpeg, "JPEG")
    return Picture.of(jpeg.getvalue(), "image/jpeg")


def _tools(replied: Replied) -> Finding:
    reply = replied.message
    if reply.stop_reason == StopReason.LENGTH:
        return Finding("tools", False, "Its reply was cut off. Raise model.max_tokens.")
    if any(call.name == _REPORT.name for call in reply.calls):
        return Finding("tools", True, "It calls tools.")
    remedy = "Choose a model with tool calling, and switch that on in its server."
    return Finding("tools", False, f"It was asked to call a tool and did not. {remedy}")


def _vision(replied: Replied) -> Finding:
    reply = replied.message
    if _COLOUR in f"{reply.text} {[call.arguments for call in reply.calls]}".lower():
        return Finding("vision", True, "It sees pictures.")
    remedy = "Choose a vision model, or set model.images = false."
    return Finding("vision", False, f"It did not name a plain picture's colour. {remedy}")


def _usage(replied: Replied, endpoint: Endpoint) -> Finding:
    usage, dollars = replied.charge.usage, replied.charge.dollars
    if usage is None:
        remedy = "Switch on usage in its streams."
        return Finding("usage", False, f"It reports no usage, so cost is unknown. {remedy}")
    if dollars is not None:
        return Finding("usage", True, f"This check took {usage.total:,} tokens, ${dollars:.5f}.")
    if endpoint.openrouter:
        return Finding("usage", False, "It sends no bill, so cost is unknown. Add model.prices.")
    return Finding("usage", True, f"This check took {usage.total:,} tokens.")
