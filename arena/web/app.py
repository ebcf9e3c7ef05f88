"""Every address of one game."""

import contextlib
import functools
from collections.abc import AsyncIterator
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp

from arena.web.activity import Json
from arena.web.endpoint import Asked, Endpoint, NoOptions, json_response
from arena.web.gate import Gate, Tokens
from arena.web.host import Host, Mode
from arena.web.openapi import describe
from arena.web.refusal import Refusal
from arena.web.routes import saves
from arena.web.routes.calls import CallRoutes, Options
from arena.web.routes.keys import KeyRoutes
from arena.web.routes.looks import LookRoutes
from arena.web.saving import Saving
from arena.web.socket import Sockets
from tools.fields import nearest

STATIC = Path(__file__).with_name("static")
# Not guessed from the system's table, since Windows may call a module plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(host: Host, saving: Saving | None, tokens: Tokens) -> ASGIApp:
    endpoints = _endpoints(host, saving)
    calls = CallRoutes(host)
    # Only so that a slip in a tool's name is answered with the right one.
    misnamed = Endpoint("POST", "/api/tools/{name}", "", lambda a: calls.call(a.name, a), Options)
    routes: list[BaseRoute] = [
        *(Route(each.path, each.serve, methods=[each.method]) for each in (*endpoints, misnamed)),
        Route("/", _page),
        Route("/static/{name}", _static),
        WebSocketRoute("/ws", Sockets(host).attend),
    ]

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            if host.mode in (Mode.FREE, Mode.AGENT):
                from arena.web.mcp_http import mcp_over_http  # late: the SDK is slow to load

                mcp = await stack.enter_async_context(mcp_over_http(host, saving))
                app.router.routes.append(Route("/mcp", mcp))
            yield

    refuse = functools.partial(_refuse, [each.path for each in endpoints])
    handlers = dict.fromkeys((Refusal, HTTPException, Exception), refuse)
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan)
    app.router.redirect_slashes = False
    return Gate(app, tokens)


def _endpoints(host: Host, saving: Saving | None) -> list[Endpoint]:
    async def openapi(asked: Asked[NoOptions]) -> Json:
        return describe(endpoints, host.started.title, asked.access.url)

    endpoints = [
        *CallRoutes(host).endpoints(),
        *LookRoutes(host).endpoints(),
        *(KeyRoutes(host, host.game.keys).endpoints() if host.game.keys else ()),
        *(saves.SaveRoutes(saving).endpoints() if saving else ()),
        Endpoint("GET", "/api/openapi.json", "This description.", openapi),
    ]
    return endpoints


async def _page(request: Request) -> Response:
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("{root}", request.scope["root_path"]))


async def _static(request: Request) -> Response:
    for file in STATIC.iterdir():
        if file.name == request.path_params["name"] and file.suffix in _MEDIA_TYPES:
            return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])
    raise HTTPException(HTTPStatus.NOT_FOUND)


async def _refuse(paths: list[str], request: Request, error: Exception) -> Response:
    path = request.scope["path"].removeprefix(request.scope["root_path"])
    headers = getattr(error, "headers", None) or {}
    if isinstance(error, Refusal):
        refusal = error
    elif not isinstance(error, HTTPException):
        problem = f"Arena failed: {type(error).__name__}: {error}"
        refusal = Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, problem)
    elif error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        problem = f"{path} does not take {request.method}."
        refusal = Refusal(HTTPStatus.METHOD_NOT_ALLOWED, problem, f"Use {headers['Allow']}.")
    elif path in saves.PATHS:
        refusal = Refusal(HTTPStatus.NOT_FOUND, "Only free play has save, load and reset.")
    else:
        problem = f"This game has no route {path[:80]}."
        refusal = Refusal(HTTPStatus.NOT_FOUND, problem, nearest(path, paths))
    response = json_response(refusal.body, refusal.status)
    response.headers.update(headers)
    return response
