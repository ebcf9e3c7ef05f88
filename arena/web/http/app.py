"""Every address of one game."""

import contextlib
import functools
from collections.abc import AsyncIterator
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from arena.web.host import Host
from arena.web.http.endpoint import Asked, Endpoint, json_response
from arena.web.http.gate import Gate, Tokens
from arena.web.http.openapi import describe
from arena.web.http.routes import saves
from arena.web.http.routes.calls import CallRoutes, Options
from arena.web.http.routes.keys import KeyRoutes
from arena.web.http.routes.looks import LookRoutes
from arena.web.page import files
from arena.web.page.socket import Sockets
from arena.web.parsing import Json, NoOptions
from arena.web.play.saving import Saving
from arena.web.refusal import Refusal
from tools.fields import nearest


def make_app(host: Host, saving: Saving | None, tokens: Tokens) -> ASGIApp:
    calls = CallRoutes(host)
    endpoints = _endpoints(host, calls, saving)
    # Only so that a slip in a tool's name is answered with the right one.
    misnamed = Endpoint("POST", "/api/tools/{name}", "", lambda a: calls.call(a.name, a), Options)
    routes: list[BaseRoute] = [
        *(Route(each.path, each.serve, methods=[each.method]) for each in (*endpoints, misnamed)),
        Route("/", files.index),
        Route("/static/{name}", files.static),
        WebSocketRoute("/ws", Sockets(host).attend),
        WebSocketRoute("/{elsewhere:path}", _no_socket),
    ]

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            if host.mode.takes_calls:
                from arena.web.mcp.over_http import mcp_over_http  # late: the SDK is slow to load

                mcp = await stack.enter_async_context(mcp_over_http(host, saving))
                app.router.routes.append(Route("/mcp", mcp))
            yield

    refuse = functools.partial(_refuse, [each.path for each in endpoints])
    handlers = dict.fromkeys((Refusal, HTTPException, Exception), refuse)
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan)
    app.router.redirect_slashes = False
    return Gate(app, tokens)


def _endpoints(host: Host, calls: CallRoutes, saving: Saving | None) -> list[Endpoint]:
    async def openapi(asked: Asked[NoOptions]) -> Json:
        return describe(endpoints, host.started.title, asked.access.url)

    endpoints = [
        *calls.endpoints(),
        *LookRoutes(host).endpoints(),
        *(KeyRoutes(host, host.game.keys).endpoints() if host.game.keys else ()),
        *(saves.SaveRoutes(saving).endpoints() if saving else ()),
        Endpoint("GET", "/api/openapi.json", "This description.", openapi),
    ]
    return endpoints


async def _no_socket(socket: WebSocket) -> None:
    raise Refusal(HTTPStatus.NOT_FOUND, "There is no socket at this address.", "It is at /ws.")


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
