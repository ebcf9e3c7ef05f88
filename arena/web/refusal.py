"""How a request is turned down, whichever way it came."""

from http import HTTPStatus
from typing import Any


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, error: str, hint: str | None = None, **more: Any):
        super().__init__(f"{error.rstrip('.')}. {hint}" if hint else error)
        self.status = status
        self.body = {"ok": False, "error": error, **({"hint": hint} if hint else {}), **more}
