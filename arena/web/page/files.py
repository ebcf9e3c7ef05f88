"""The page's own files."""

from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

STATIC = Path(__file__).with_name("static")
# Not guessed from the system's table, since Windows may call a module plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


async def index(request: Request) -> Response:
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("{root}", request.scope["root_path"]))


async def static(request: Request) -> Response:
    for file in STATIC.iterdir():
        if file.name == request.path_params["name"] and file.suffix in _MEDIA_TYPES:
            return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])
    raise HTTPException(HTTPStatus.NOT_FOUND)
