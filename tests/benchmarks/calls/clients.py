"""The three ways in to a served game. Each starts a server of its own, in free play."""

import contextlib
import os
import subprocess

import attrs
import psutil
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.support.commands import ARENA
from tests.support.serving import serving

# What MCP has as tools of the server's own, plain HTTP has as routes.
ROUTES = {
    "guide": ("GET", "help"),
    "turn": ("POST", "turn"),
    "save_state": ("POST", "save"),
    "load_state": ("POST", "load"),
    "list_states": ("GET", "slots"),
    "reset_game": ("POST", "reset"),
}
PATIENCE_SECONDS = 600


@attrs.frozen
class Reply:
    ok: bool
    texts: list


@attrs.frozen
class Http:
    server: object
    pid: int

    async def call(self, tool, arguments):
        """With its pictures in the reply, as MCP's are."""
        method, route = ROUTES.get(tool, ("POST", f"tools/{tool}"))
        plays = tool == "turn" or tool not in ROUTES
        response = self.server.http.request(
            method,
            f"{self.server.url}/api/{route}",
            json=arguments if method == "POST" else None,
            params={"image": 1} if plays else None,
            timeout=PATIENCE_SECONDS,
        )
        if not (plays and response.is_success):
            return Reply(response.is_success, [response.text])
        body = response.json()
        results = body.get("results", [body])
        parts = [part for result in results for part in result["content"]]
        ok = all(result["ok"] for result in results)
        return Reply(ok, [part["text"] for part in parts if part["type"] == "text"])


@attrs.frozen
class Mcp:
    client: Client
    pid: int

    async def call(self, tool, arguments):
        result = await self.client.call_tool(tool, arguments)
        texts = [part.text for part in result.content if part.type == "text"]
        return Reply(not result.is_error, texts)

    async def tools(self):
        return [tool.name for tool in (await self.client.list_tools()).tools]


@contextlib.asynccontextmanager
async def over_http(*arguments):
    with serving("serve", *arguments, stderr=subprocess.DEVNULL) as server:
        yield Http(server, server.process.pid)


@contextlib.asynccontextmanager
async def mcp_over_http(*arguments):
    with serving("serve", *arguments, stderr=subprocess.DEVNULL) as server:
        async with Client(f"{server.url}/mcp") as client:
            yield Mcp(client, server.process.pid)


@contextlib.asynccontextmanager
async def mcp_on_stdio(*arguments):
    words = [*ARENA[1:], "mcp", *map(str, arguments)]
    command = StdioServerParameters(command=ARENA[0], args=words, env=dict(os.environ))
    async with Client(stdio_client(command, errlog=subprocess.DEVNULL)) as client:
        newest = max(psutil.Process().children(), key=psutil.Process.create_time)
        yield Mcp(client, newest.pid)


WAYS = {"HTTP": over_http, "MCP over HTTP": mcp_over_http, "MCP on stdio": mcp_on_stdio}
