"""MCP on standard input and output."""

import sys
from typing import Any

import anyio
import trio
from mcp.server import Server
from mcp.server.stdio import stdio_server

from arena.terminal import complain

LONGEST_LINE = 2**23  # well over what any tool takes, so that a call too large is still answered


class _Input(anyio.AsyncFile[str]):
    """The SDK's own read has no limit, and cannot be cancelled: Ctrl-C would wait for a line."""

    async def readline(self) -> str:
        while not _is_whole(line := await self._read()):
            complain(f"A line of over {LONGEST_LINE:,} characters was passed over.")
            while not _is_whole(await self._read()):
                pass
        return line

    async def _read(self) -> str:
        read = self.wrapped.readline
        return await trio.to_thread.run_sync(read, LONGEST_LINE, abandon_on_cancel=True)


def _is_whole(line: str) -> bool:
    return len(line) < LONGEST_LINE or line.endswith("\n")


async def speak(server: Server[Any]) -> None:
    """Until the client closes our input."""
    # Never closed: that would wait for the thread that is reading it.
    lines = await trio.open_file(
        sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
    )
    async with stdio_server(stdin=_Input(lines.wrapped)) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
