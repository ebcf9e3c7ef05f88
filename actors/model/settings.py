"""The [model] table."""

import json
import re
from typing import Any, Literal

import attrs

from actors.model.cost.prices import Prices
from tools.fields import FieldError, field

# What the harness sends itself. With any of these replaced, no reply could be read.
_RESERVED_FIELDS = {"model", "messages", "input", "system", "instructions", "tools", "stream"}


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
    image_tokens: int = field("Assumed until usage is reported.", default=4096, least=1, most=10**6)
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


def _is_variable_name(name: str) -> bool:
    """Some keys would pass as a name, but no name has so long a run without an underscore."""
    return bool(re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII)) and not re.search("[^_]{21}", name)
