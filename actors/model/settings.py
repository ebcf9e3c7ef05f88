"""The [model] table, and the endpoint that it names once the environment has had its say."""

import ipaddress
import json
import math
import re
from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import urlsplit

import attrs

from actors.endings import BadInput
from actors.model.messages import Usage
from tools.fields import FieldError, field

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
# What the harness sends itself. With any of these replaced, no reply could be read.
_RESERVED_FIELDS = {"model", "messages", "input", "system", "instructions", "tools", "stream"}
# Shorter keys are placeholders such as "ollama", and removing those would garble the record.
_SHORTEST_SECRET = 8


@attrs.frozen(kw_only=True)
class Rates:
    """US dollars for a million tokens."""

    input: float = field("USD for a million uncached prompt tokens.", least=0)
    output: float = field("USD for a million output tokens.", least=0)
    cache_read: float | None = field("Default: the input price.", default=None, least=0)
    cache_write: float | None = field("Default: the input price.", default=None, least=0)

    def dollars(self, usage: Usage) -> float:
        read = self.input if self.cache_read is None else self.cache_read
        write = self.input if self.cache_write is None else self.cache_write
        fresh = usage.input * self.input + usage.output * self.output
        return (fresh + usage.cache_read * read + usage.cache_write * write) / 1e6


@attrs.frozen(kw_only=True)
class LongPromptRates(Rates):
    above: int = field("These rates apply to a prompt of more tokens than this.", least=1)


@attrs.frozen(kw_only=True)
class Prices(Rates):
    long_prompt: LongPromptRates | None = field(default=None)

    def dollars(self, usage: Usage) -> float:
        if self.long_prompt and usage.prompt > self.long_prompt.above:
            return self.long_prompt.dollars(usage)
        return super().dollars(usage)


@attrs.frozen(kw_only=True)
class ModelSettings:
    api: Literal["scripted", "openai-chat", "openai-responses", "anthropic"] = field(
        default="scripted"
    )
    id: str | None = field("The model's name at its provider.", default=None, least=1, most=300)
    base_url: str | None = field("Default: OpenAI's or Anthropic's own.", default=None, most=2000)
    api_key_env: str | None = field("The variable that holds the key.", default=None, least=1)
    max_tokens: int = field("Of a reply, with reasoning.", default=8192, least=16, most=1_000_000)
    reasoning: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = field(
        "Default: the provider's.", default=None
    )
    prices: Prices | None = field(default=None)

    context_budget: int = field("Tokens.", default=120_000, least=4096, most=100_000_000)
    images: bool = field("False for a model that reads only text.", default=True)
    max_images: int = field("Screenshots in one request.", default=16, least=1, most=10_000)
    image_tokens: int = field("Assumed until usage is reported.", default=4096, least=1)
    max_request_mb: float = field(default=30, least=0.01, most=2000)
    images_in_results: bool | None = field(
        "Default: true at OpenAI's and Anthropic's own addresses.", default=None
    )
    detect_cut_prompt: bool = field("False if the server's usage is not true.", default=True)

    first_token_seconds: float | None = field(
        "Default: 300, or 1,800 on loopback.", default=None, least=0.1, most=86_400
    )
    silence_seconds: float = field("Once a reply has begun.", default=120, least=0.1, most=86_400)

    openrouter: bool | None = field("Default: true at OpenRouter's address.", default=None)
    providers: tuple[str, ...] = field("OpenRouter's upstreams, in order.", default=(), most=50)
    allow_fallbacks: bool = field("Whether OpenRouter may use others.", default=True)
    cache_ttl: Literal["5m", "1h"] = field("Of Claude's cache marks.", default="5m")
    extra_body: dict[str, Any] = field("Added to every request.", default=attrs.Factory(dict))

    def __attrs_post_init__(self) -> None:
        # Checked here, not in `resolve`: settings are recorded even if they are never used.
        if self.api_key_env and not _is_variable_name(self.api_key_env):
            raise FieldError(
                "model.api_key_env takes the name of an environment variable, such as "
                '"OPENROUTER_API_KEY". Put the key itself in that variable, not in the config.'
            )
        if self.base_url and re.search("[@?#]", self.base_url):
            raise FieldError(
                "model.base_url must not hold credentials or a query, since it is recorded. "
                "Put the key in an environment variable, and name that in model.api_key_env."
            )
        if reserved := sorted(_RESERVED_FIELDS & self.extra_body.keys()):
            raise FieldError(f"model.extra_body cannot replace {reserved[0]}.")
        try:
            json.dumps(self.extra_body, allow_nan=False)
        except (TypeError, ValueError) as error:
            raise FieldError(f"model.extra_body must hold only JSON values: {error}.") from None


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


def _is_variable_name(name: str) -> bool:
    """Some keys would pass as a name, but no name has so long a run without an underscore."""
    return bool(re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII)) and not re.search("[^_]{21}", name)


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
