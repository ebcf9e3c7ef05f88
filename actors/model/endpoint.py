"""The endpoint that the [model] table names, once the environment has had its say."""

import ipaddress
import math
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

import attrs

from actors.endings import BadInput
from actors.model.settings import ModelSettings

_OPENAI = "https://api.openai.com/v1"
_ANTHROPIC = "https://api.anthropic.com"
_OPENROUTER_HOST = "openrouter.ai"
_OWN_KEYS = {"api.openai.com": "OPENAI_API_KEY", "api.anthropic.com": "ANTHROPIC_API_KEY"}
PATHS = {
    "openai-chat": "/chat/completions",
    "openai-responses": "/responses",
    "anthropic": "/v1/messages",
}
PRICES_LINE = "prices = { input = 1.0, output = 4.0, cache_read = 0.1, cache_write = 1.25 }"
# Shorter keys are placeholders such as "ollama", and removing those would garble the record.
_SHORTEST_SECRET = 8


@attrs.frozen
class Endpoint:
    """A model that can be called. Make one with `resolve`."""

    settings: ModelSettings
    model: str
    base_url: str
    key: str | None = attrs.field(default=None, repr=False)

    @property
    def url(self) -> str:
        return self.base_url + PATHS[self.settings.api]

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def author(self) -> str:
        return f"{self.settings.api}:{self.model}"

    @property
    def secrets(self) -> tuple[str, ...]:
        return (self.key,) if self.key and len(self.key) >= _SHORTEST_SECRET else ()

    @property
    def loopback(self) -> bool:
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def first_party(self) -> bool:
        """Whether this is the format's own maker, not a server that imitates it."""
        return self.host in _OWN_KEYS

    @property
    def openrouter(self) -> bool:
        if self.settings.openrouter is not None:
            return self.settings.openrouter
        return self.host == _OPENROUTER_HOST or bool(self.settings.providers)

    @property
    def first_token_seconds(self) -> float:
        return self.settings.first_token_seconds or (1800 if self.loopback else 300)


def resolve(settings: ModelSettings, max_cost_usd: float, environ: Mapping[str, str]) -> Endpoint:
    """Raises `BadInput` if this model cannot be called, or its cost could not be capped."""
    if settings.api == "scripted":
        raise BadInput(f"This needs a model, not a script. Set model.api to {' or '.join(PATHS)}.")
    if not settings.id or not settings.id.strip():
        raise BadInput("model.id is required: the model's name, as its provider spells it.")
    endpoint = Endpoint(settings, settings.id.strip(), _base_url(settings))
    endpoint = attrs.evolve(endpoint, key=_key(endpoint, environ))
    billed = endpoint.openrouter and settings.api == "openai-chat"
    if not (settings.prices or billed or endpoint.loopback or max_cost_usd == math.inf):
        raise BadInput(
            f"{endpoint.host} does not report what a request costs, so the cost cap could not be "
            f"kept. Add the model's prices (USD a million tokens) under [model]:\n  {PRICES_LINE}\n"
            "or set max_cost_usd = inf to run without a cap."
        )
    return endpoint


def _base_url(settings: ModelSettings) -> str:
    if settings.base_url is None:
        return _ANTHROPIC if settings.api == "anthropic" else _OPENAI
    url = settings.base_url.strip().rstrip("/")
    if not _is_address(url):
        raise BadInput(
            f"model.base_url must be an address such as http://localhost:11434/v1, not {url!r}."
        )
    path = PATHS[settings.api]
    for surplus in (path, "/v1") if settings.api == "anthropic" else (path,):
        if url.endswith(surplus):
            raise BadInput(
                f'model.base_url must not end in {surplus} when api = "{settings.api}". '
                f'Use "{url.removesuffix(surplus)}".'
            )
    if urlsplit(url).hostname in _OWN_KEYS and urlsplit(url).scheme != "https":
        raise BadInput("model.base_url must begin with https://, or the key would travel in clear.")
    return url


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        whole = parts.scheme in ("http", "https") and bool(host) and parts.port != 0
    except ValueError:
        return False
    return whole and url.isprintable() and " " not in url


def _key(endpoint: Endpoint, environ: Mapping[str, str]) -> str | None:
    name = endpoint.settings.api_key_env or _OWN_KEYS.get(endpoint.host)
    if name is None:
        if endpoint.host == _OPENROUTER_HOST:
            raise BadInput('OpenRouter needs a key. Add api_key_env = "OPENROUTER_API_KEY".')
        return None
    key = environ.get(name, "").strip()
    if not key:
        raise BadInput(
            f"The environment variable {name} is not set. Set it to your key for {endpoint.host}."
        )
    if not re.fullmatch(r"[!-~]+", key):
        raise BadInput(
            f"The key in {name} holds a space, a line break or a character that is not ASCII. "
            "Copy it again."
        )
    return key
