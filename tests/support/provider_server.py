"""The stand-in provider on a real loopback socket."""

import contextlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

END = b"0\r\n\r\n"  # of a chunked body


class _Server(ThreadingHTTPServer):
    def base_url(self, api="openai-chat"):
        return f"http://127.0.0.1:{self.server_port}" + ("" if api == "anthropic" else "/v1")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def setup(self):
        super().setup()
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def handle(self):
        with contextlib.suppress(ConnectionError):  # tests kill their clients
            super().handle()

    def log_message(self, *_):
        pass

    def do_POST(self):
        self.close_connection = True  # unless the answer is sent whole
        size = int(self.headers["content-length"])
        raw = self.rfile.read(size)
        if len(raw) < size:
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        outgoing = self.server.provider.respond(self.path, headers, raw)
        if outgoing.status is None:
            return
        self.send_head(outgoing.status, outgoing.headers)
        for step in outgoing.steps:
            if isinstance(step, bytes):
                self.send_chunk(step)
            elif step is None or self.server.closing.wait(step):
                return
        self.wfile.write(END)
        self.close_connection = False

    def send_head(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "transfer-encoding": "chunked"}.items():
            self.send_header(name, value)
        self.end_headers()

    def send_chunk(self, data, last=False):
        self.wfile.write(b"%x\r\n%s\r\n%s" % (len(data), data, END if last else b""))


@contextlib.contextmanager
def serving(provider, handler=Handler):
    with _Server(("127.0.0.1", 0), handler) as server:
        server.provider, server.closing = provider, threading.Event()
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()
