"""`arena mcp --url`: the tools of a running server, passed on."""

import contextlib
import re
from collections.abc import AsyncIterator
from typing import Any

import httpx2
import mcp_types as types
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.server import Server, ServerRequestContext

from actors.endings import BadInput
from arena.web.http.names import agent_name, client_name
from arena.web.parsing import MOST_BODY_BYTES, too_large

CONNECT_SECONDS = 10


async def relay_to(url: str, agent: str) -> Server[Any]:
    """Each call connects anew, so the game's server may restart in between."""
    address = re.sub(r"(/t/\w+).*", r"\1/mcp", url.strip())  # from any address of the game
    # No proxy is for loopback, and a turn may take minutes.
    http = httpx2.AsyncClient(
        trust_env=False, timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS)
    )

    @contextlib.asynccontextmanager
    async def connected(name: str) -> AsyncIterator[Client]:
        transport = streamable_http_client(address, http_client=http)
        hello = types.Implementation(name=name or "mcp", version="0")
        try:
            async with Client(transport, client_info=hello, validate_tool_results=False) as client:
                yield client
        except* (httpx2.HTTPError, httpx2.InvalidURL, MCPError) as errors:
            raise BadInput(
                f"No game takes calls at {address} ({_first(errors)}). "
                "Give the `url` that a running `arena serve` printed."
            ) from None

    async with connected(agent) as client:
        instructions, tools = client.instructions, (await client.list_tools()).tools

    async def listing(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call(
        context: ServerRequestContext[Any, Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if len(params.model_dump_json().encode()) > MOST_BODY_BYTES:
            return _refused(str(too_large()))
        try:
            async with connected(agent_name(agent) or client_name(context)) as client:
                result = await client.call_tool(params.name, params.arguments)
        except BadInput as error:
            return _refused(str(error))
        return types.CallToolResult(content=result.content, is_error=result.is_error)

    return Server("arena", instructions=instructions, on_list_tools=listing, on_call_tool=call)


def _refused(reason: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=reason)], is_error=True)


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
