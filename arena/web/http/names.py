"""What a client is called in the log and the record."""

import hashlib
import re
from typing import TYPE_CHECKING, Any

from starlette.requests import HTTPConnection

if TYPE_CHECKING:
    from mcp.server import ServerRequestContext

_NICKNAMES = ("ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak", "pine", "yew")


def agent_name(given: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "", given)[:16]


def caller_of(connection: HTTPConnection, fallback: str = "") -> str:
    given = connection.headers.get("x-agent") or connection.query_params.get("agent") or fallback
    if name := agent_name(given):
        return name
    address = connection.client.host if connection.client else ""
    digest = hashlib.sha256(f"{address} {connection.headers.get('user-agent')}".encode()).digest()
    return f"{_NICKNAMES[digest[0] % len(_NICKNAMES)]}-{digest[1]:02x}"


def client_name(context: "ServerRequestContext[Any, Any]") -> str:
    """As an MCP client gave it, if it did."""
    hello = context.session.client_params
    return agent_name(hello.client_info.name) if hello and hello.client_info else ""
