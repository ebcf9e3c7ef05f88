"""A page's socket: frames and news go out, and a person's mouse and keys come back."""

import contextlib

import attrs
import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from arena.web.host import Host, Mode
from arena.web.http.names import caller_of
from arena.web.page.visitor import Visitor
from arena.web.stream.audience import MOST_VIEWERS, Viewer

MOST_MESSAGE_BYTES = 4096
STUCK_SECONDS = 3
BURST, BURST_SECONDS = 100, 0.1  # at most so many messages are heard in that time
TRY_AGAIN_LATER = 1013  # a close code


@attrs.define
class Sockets:
    host: Host
    _at_the_controls: set[Viewer] = attrs.Factory(set)

    async def attend(self, socket: WebSocket) -> None:
        host, access = self.host, socket.scope["access"]
        await socket.accept()
        if len(host.audience.viewers) >= MOST_VIEWERS:
            await socket.close(TRY_AGAIN_LATER, f"{MOST_VIEWERS} pages are open already.")
            return
        viewer = Viewer(
            # An agent that is being scored is told no more than a model would be.
            sees_figures=not (access.may_act and host.mode is Mode.AGENT),
            takes_scrolls=socket.query_params.get("scrolls") == "1",
        )
        visitor = Visitor(host, viewer, access, caller_of(socket), self._at_the_controls)
        host.activity.tell_news()  # the greeting holds all of it, so it must not follow too
        with host.audience.seated(viewer), viewer.dropped:
            visitor.greet()
            try:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(_send_all, socket, viewer)
                    await _hear_all(socket, visitor)
                    viewer.dropped.cancel()
            finally:
                visitor.leave()


async def _hear_all(socket: WebSocket, visitor: Visitor) -> None:
    """Until the socket closes. A flood is made to wait, so that it cannot slow the game."""
    while True:
        began = trio.current_time()
        for _ in range(BURST):
            letter = await socket.receive()
            if letter["type"] != "websocket.receive":
                return
            visitor.hear(letter.get("text") or "")
        await trio.sleep_until(began + BURST_SECONDS)


async def _send_all(socket: WebSocket, viewer: Viewer) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, trio.TooSlowError):
        while True:
            message = await viewer.next_message()
            with trio.fail_after(STUCK_SECONDS):
                if isinstance(message, str):
                    await socket.send_text(message)
                else:
                    await socket.send_bytes(message)
    viewer.dropped.cancel()
