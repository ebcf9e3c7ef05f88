"""MCP at /mcp."""

import contextlib
from collections.abc import AsyncIterator
from http import HTTPStatus

import attrs
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from arena.web.host import Host
from arena.web.http.endpoint import require_right_to_act
from arena.web.mcp.tools import mcp_server
from arena.web.parsing import MOST_BODY_BYTES, too_large
from arena.web.play.saving import Saving
from arena.web.refusal import Refusal


@attrs.frozen
class _ForPlayers:
    manager: StreamableHTTPSessionManager

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        require_right_to_act(scope["access"])
        # The SDK would refuse these two in plain text.
        headers = Headers(scope=scope)
        if scope["method"] == "POST" and "application/json" not in headers.get("content-type", ""):
            raise Refusal(HTTPStatus.BAD_REQUEST, "MCP needs Content-Type: application/json.")
        if int(headers.get("content-length", 0)) > MOST_BODY_BYTES:
            raise too_large()
        await self.manager.handle_request(scope, receive, send)


@contextlib.asynccontextmanager
async def mcp_over_http(host: Host, saving: Saving | None) -> AsyncIterator[ASGIApp]:
    """Stateless, so a client goes on across a restart. The gate has checked Host and Origin."""
    manager = StreamableHTTPSessionManager(
        mcp_server(host, saving),
        json_response=True,
        stateless=True,
        max_request_body_size=MOST_BODY_BYTES,
    )
    async with manager.run():
        yield _ForPlayers(manager)
