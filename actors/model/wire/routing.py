"""Which upstreams OpenRouter is to ask."""

import re

from actors.model.endpoint import Endpoint
from actors.model.wire.reader import Json


def routing_for(endpoint: Endpoint, upstream: str | None) -> Json:
    """The `upstream` that served the last request comes first, since it holds the cache."""
    if not endpoint.openrouter:
        return {}
    settings, own = endpoint.settings, endpoint.settings.extra_body.get("provider")
    order = list(settings.providers)
    if upstream:
        listed = [name for name in order if _company(name) == _company(upstream)]
        first = listed or ([upstream] if settings.allow_fallbacks or not order else [])
        order = list(dict.fromkeys([*first, *order]))
    routing: Json = {"order": order} if order else {}
    if order or not settings.allow_fallbacks:
        routing["allow_fallbacks"] = settings.allow_fallbacks
    return routing | own if isinstance(own, dict) else routing


def _company(name: str) -> str:
    """A reply says "DeepInfra" where a request may say "deepinfra/fp8"."""
    return re.sub(r"/.*|[^a-z0-9]", "", name.lower())
