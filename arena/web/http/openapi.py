"""The OpenAPI description, made from the endpoints."""

import re
from collections.abc import Iterable
from importlib.metadata import version

from arena.web.http.endpoint import Endpoint
from arena.web.parsing import Json

_REFUSAL = {
    "type": "object",
    "required": ["ok", "error"],
    "properties": {
        "ok": {"const": False},
        "error": {"type": "string", "description": "The cause."},
        "hint": {"type": "string", "description": "What to do about it."},
    },
}
_AGENT = {
    "name": "X-Agent",
    "in": "header",
    "description": "Your name in the log and the record.",
    "schema": {"type": "string"},
}


def describe(endpoints: Iterable[Endpoint], title: str, url: str) -> Json:
    paths: dict[str, Json] = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint)
    return {
        "openapi": "3.1.0",
        "info": {"title": f"Arena: {title}", "version": version("arena-harness")},
        "servers": [{"url": url}],
        "paths": paths,
        "components": {"schemas": {"Refusal": _REFUSAL}},
    }


def _operation(endpoint: Endpoint) -> Json:
    options = endpoint.options_schema["properties"]
    parameters = [{"name": name, "in": "query", "schema": each} for name, each in options.items()]
    if "{name}" in endpoint.path:
        parameters += [
            {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
        ]
    refused = {"description": "Refused.", **_json({"$ref": "#/components/schemas/Refusal"})}
    return {
        "operationId": re.sub(r"\W+", "_", f"{endpoint.method.lower()}{endpoint.path}").strip("_"),
        "summary": endpoint.summary,
        "parameters": [*parameters, _AGENT],
        **({"requestBody": _json(endpoint.body)} if endpoint.body else {}),
        "responses": {"200": {"description": "Done."}, "4XX": refused, "5XX": refused},
    }


def _json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
