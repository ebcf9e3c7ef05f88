"""The stand-in provider on a real loopback socket."""

import contextlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextlib.contextmanager
def serving(provider):
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.provider, server.closing = provider, threading.Event()
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()


class _Server(ThreadingHTTPServer):
    def base_url(self, api="openai-chat"):
        return f"http://127.0.0.1:{self.server_port}" + ("" if api == "anthropic" else "/v1")


class _Handler(BaseHTTPRequestHandler):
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
        self.send_response(outgoing.status)
        for name, value in {**outgoing.headers, "transfer-encoding": "chunked"}.items():
            self.send_header(name, value)
        self.end_headers()
        for step in outgoing.steps:
            if isinstance(step, bytes):
                self.wfile.write(b"%x\r\n%s\r\n" % (len(step), step))
            elif step is None or self.server.closing.wait(step):
                return
        self.wfile.write(b"0\r\n\r\n")
        self.close_connection = False
