"""A chat server that reads a request without parsing it, answers at once, and times its client."""

import contextlib
import time

import attrs

from tests.support.provider_server import Handler, serving
from tests.support.provider_streams import event

WORDS = 40


@attrs.frozen
class Arrival:
    size: int
    gap: float  # seconds from the end of the last reply to the end of this request
    client_cpu: float


@contextlib.contextmanager
def instant_server(turns):
    """Calls `observe` for `turns` turns, and then answers in text. Set its `client`."""
    with serving(None, _Instant) as server:
        server.turns, server.url = turns, server.base_url()
        server.arrivals, server.replied_at, server.briefed = [], time.monotonic(), False
        yield server


class _Instant(Handler):
    def do_POST(self):
        server, size = self.server, int(self.headers["content-length"])
        buffer, left = memoryview(bytearray(1 << 20)), size
        while left:
            got = self.rfile.readinto(buffer[:left])
            if not got:
                return
            left -= got
        if self.headers["user-agent"] == "arena-harness" and not server.briefed:
            server.briefed = True  # Arena's preparation is one request more, which is not counted
            self._stream([event({"choices": [{"delta": {"content": "BEGIN"}}]})])
            return
        gap, turn = time.monotonic() - server.replied_at, len(server.arrivals)
        server.arrivals.append(Arrival(size, gap, server.client.cpu_seconds()))
        self._stream(_reply(turn, calls=turn < server.turns))

    def _stream(self, events):
        self.send_head(200, {"content-type": "text/event-stream"})
        for data in events:
            self.send_chunk(data)
        self.server.replied_at = time.monotonic()
        self.send_chunk(b"data: [DONE]\n\n", last=True)


def _reply(turn, calls):
    deltas = [{"role": "assistant", "content": ""}]
    deltas += ({"content": f"word{number} "} for number in range(WORDS))
    if calls:
        call = {"index": 0, "id": f"call_{turn}", "type": "function"}
        deltas.append({"tool_calls": [call | {"function": {"name": "observe", "arguments": "{}"}}]})
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": "tool_calls" if calls else "stop"})
    chunk = {"id": f"chat_{turn}", "object": "chat.completion.chunk", "created": 1, "model": "m"}
    usage = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}
    return [
        *(event(chunk | {"choices": [choice]}) for choice in choices),
        event(chunk | {"choices": [], "usage": usage}),
    ]
