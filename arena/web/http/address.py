"""Where a server listens: a port on loopback, and its two secrets."""

import contextlib
import json
import os
import socket
from pathlib import Path

import attrs

from actors.endings import BadInput
from arena.web.http.gate import Tokens

LOOPBACK = "127.0.0.1"
ADDRESS = "address.json"


@attrs.frozen
class Address:
    listener: socket.socket
    port: int
    tokens: Tokens

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/t/{self.tokens.play}"

    @property
    def watch_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/t/{self.tokens.watch}"


def new_address(port: int, tokens: Tokens | None = None) -> Address:
    """Port 0 is any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port), backlog=128)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise BadInput(f"Cannot listen on port {port}: {reason}. Try --port 0.") from None
    return Address(listener, listener.getsockname()[1], tokens or Tokens())


def lasting_address(port: int, folder: Path) -> Address:
    """The secrets kept in `folder`; and with port 0, the same port too if it is still free."""
    path, address, tokens = folder / ADDRESS, None, None
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError, OverflowError, BadInput):
        kept = json.loads(path.read_bytes())
        tokens = Tokens(kept["play"], kept["watch"])
        address = new_address(port or kept["port"], tokens)
    address = address or new_address(port, tokens)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        kept = {"port": address.port, **attrs.asdict(address.tokens)}
        path.write_text(json.dumps(kept), encoding="utf-8")
    except OSError as error:
        address.listener.close()
        raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from None
    return address
