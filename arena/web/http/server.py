"""Listening, for the length of a block."""

import contextlib
import functools
import gc
from collections.abc import AsyncIterator

import trio
from hypercorn.config import Config
from hypercorn.protocol import ws_stream
from hypercorn.trio import run, serve
from hypercorn.trio.tcp_server import TCPServer

from actors.endings import as_ended
from arena.terminal import complain
from arena.web.host import Host
from arena.web.http.address import Address
from arena.web.http.app import make_app
from arena.web.page.socket import MOST_MESSAGE_BYTES
from arena.web.play.saving import Saving

PARTING_SECONDS = 0.3  # for the last replies and frames to go out
PING_SECONDS = 20


@contextlib.asynccontextmanager
async def listening(host: Host, saving: Saving | None, address: Address) -> AsyncIterator[None]:
    _mend_hypercorn()
    app, done = make_app(host, saving, address.tokens), trio.Event()
    serving = functools.partial(serve, app, _config(address), shutdown_trigger=done.wait)  # type: ignore[arg-type]
    async with trio.open_nursery() as outer:
        await outer.start(serving, name="server")
        # A full collection would go through all that has been imported, and halt play for a moment.
        gc.freeze()
        async with trio.open_nursery() as inner:
            inner.start_soon(_broadcast, host, name="broadcast")
            yield
            inner.cancel_scope.cancel()
        done.set()


class _Connection(TCPServer):
    async def run(self) -> None:
        try:
            await super().run()
        except* Exception:  # it has been closed; a route's own failure never comes this far
            pass


def _mend_hypercorn() -> None:
    """It has a setting for neither."""
    # A header that it cannot parse would end the server, and the run with it.
    vars(run)["TCPServer"] = _Connection
    # It would deflate every frame a second time, for each browser and on the game's own thread.
    vars(ws_stream)["server_extensions_handshake"] = lambda requested, supported: None


def _config(address: Address) -> Config:
    config = Config()
    config.bind = [f"fd://{address.listener.detach()}"]
    config.loglevel = "ERROR"
    config.include_server_header = False
    config.graceful_timeout = PARTING_SECONDS
    config.keep_alive_max_requests = 2**62
    config.keep_alive_timeout = 600  # an agent thinks long between two calls
    config.websocket_max_message_size = MOST_MESSAGE_BYTES
    config.websocket_ping_interval = PING_SECONDS
    return config


async def _broadcast(host: Host) -> None:
    try:
        await host.broadcast()
    except Exception as error:  # the page is never worth the game
        complain(f"The page no longer follows the game. {as_ended(error)}")
