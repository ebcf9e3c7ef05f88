"""MCP on standard input and output."""

import sys
from typing import Any

import anyio
import trio
from mcp.server import Server
from mcp.server.stdio import stdio_server


class _Input(anyio.AsyncFile[str]):
    """The SDK's own read cannot be cancelled, so Ctrl-C would wait for the next line."""

    async def readline(self) -> str:
        return await trio.to_thread.run_sync(self.wrapped.readline, abandon_on_cancel=True)


async def speak(server: Server[Any]) -> None:
    """Until the client closes our input."""
    # Never closed: that would wait for the thread that is reading it.
    lines = await trio.open_file(
        sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False
    )
    async with stdio_server(stdin=_Input(lines.wrapped)) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
