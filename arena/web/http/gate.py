"""What every request must pass: this machine's own name, no foreign page, and a secret."""

import re
import secrets
from http import HTTPStatus
from typing import Any

import attrs
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.web.refusal import Refusal

# Any port, since an SSH tunnel may bring us to another.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_PREFIX = re.compile(r"/t/([\w-]+)(?=/|$)", re.ASCII)
_HEADERS = [
    (b"referrer-policy", b"no-referrer"),  # the address is the secret
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data: blob:; media-src blob:; frame-ancestors 'none'",
    ),
]


def _token() -> Any:
    shape = attrs.validators.matches_re("[0-9a-f]{24}")
    return attrs.field(factory=lambda: secrets.token_hex(12), validator=shape)


@attrs.frozen
class Tokens:
    play: str = _token()
    watch: str = _token()


@attrs.frozen
class Access:
    url: str  # as the client reached us, with its own secret
    may_act: bool


@attrs.frozen
class Gate:
    """Puts an `Access` in the scope, and hides the secret's part of the path from the routes."""

    app: ASGIApp
    tokens: Tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = _has_body(scope)

        async def receive_noted() -> Message:
            nonlocal unread
            message = await receive()
            unread = unread and message.get("more_body", False)
            return message

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                # The server may hang up on an unread body, which would lose the next request.
                closing = [(b"connection", b"close")] if unread else []
                message["headers"] = [*message.get("headers", ()), *_HEADERS, *closing]
            await send(message)

        if scope["type"] != "lifespan":
            try:
                scope = self._admitted(scope)
            except Refusal as refusal:
                await JSONResponse(refusal.body, refusal.status)(scope, receive, send_guarded)
                return
        await self.app(scope, receive_noted, send_guarded)

    def _admitted(self, scope: Scope) -> Scope:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not _LOOPBACK.fullmatch(host):
            raise Refusal(HTTPStatus.FORBIDDEN, "The Host must be 127.0.0.1 or localhost.")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Refusal(HTTPStatus.FORBIDDEN, "A page from another Origin may not call this.")
        prefix = _PREFIX.match(scope["path"])
        may_act = bool(prefix and secrets.compare_digest(prefix[1], self.tokens.play))
        if not (prefix and (may_act or secrets.compare_digest(prefix[1], self.tokens.watch))):
            hint = "Use the whole address that Arena printed, with its /t/<secret>."
            raise Refusal(HTTPStatus.NOT_FOUND, "unknown address", hint)
        path = scope["path"] if scope["path"] != prefix[0] else f"{prefix[0]}/"
        access = Access(f"http://{host}{prefix[0]}", may_act)
        return {**scope, "path": path, "root_path": prefix[0], "access": access}


def _has_body(scope: Scope) -> bool:
    """In HTTP/1.1, where it stands in the way of the connection's next request."""
    if scope["type"] != "http" or scope["http_version"] != "1.1":
        return False
    headers = Headers(scope=scope)
    return "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
