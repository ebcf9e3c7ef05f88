import math
import tomllib

import pytest

from actors.endings import BadInput
from actors.model.endpoint import PRICES_LINE, resolve
from actors.model.settings import ModelSettings
from tests.support.programs import ROOT
from tools.fields import FieldError, parse

KEY = "sk-0123456789abcdefghijklmn"
ENVIRON = {"OPENAI_API_KEY": "openai-key", "ANTHROPIC_API_KEY": "anthropic-key", "MINE": KEY}
LOCAL = "http://localhost:11434/v1"


def resolved(cap=math.inf, environ=ENVIRON, **table):
    return resolve(parse(ModelSettings, {"api": "openai-chat", "id": "m"} | table), cap, environ)


@pytest.mark.parametrize(
    ("table", "url", "key"),
    [
        ({}, "https://api.openai.com/v1/chat/completions", "openai-key"),
        ({"api": "openai-responses"}, "https://api.openai.com/v1/responses", "openai-key"),
        ({"api": "anthropic"}, "https://api.anthropic.com/v1/messages", "anthropic-key"),
        ({"base_url": LOCAL + "/"}, LOCAL + "/chat/completions", None),
        ({"base_url": LOCAL, "api_key_env": "MINE"}, LOCAL + "/chat/completions", KEY),
        (
            {"base_url": "https://api.openai.com.example/v1"},
            "https://api.openai.com.example/v1/chat/completions",
            None,
        ),
        (
            {"base_url": "https://api.anthropic.com/v1"},
            "https://api.anthropic.com/v1/chat/completions",
            "anthropic-key",
        ),
    ],
)
def test_a_key_goes_only_to_its_own_provider_unless_it_is_named(table, url, key):
    endpoint = resolved(**table)
    assert (endpoint.url, endpoint.key) == (url, key)


def test_the_key_is_trimmed_listed_as_a_secret_and_kept_out_of_the_repr():
    endpoint = resolved(environ={"OPENAI_API_KEY": f" {KEY}\r\n"})
    assert endpoint.secrets == (KEY,)
    assert KEY not in repr(endpoint)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"id": None}, "model.id is required"),
        ({"api": "scripted"}, "not a script"),
        ({"environ": {}}, "OPENAI_API_KEY is not set"),
        ({"environ": {"OPENAI_API_KEY": f"{KEY} {KEY}"}}, "holds a space"),
        ({"environ": {"OPENAI_API_KEY": f"{KEY}\u200b"}}, "not ASCII"),
        ({"api_key_env": KEY}, "name of an environment variable"),
        ({"api_key_env": KEY.replace("-", "_")}, "name of an environment variable"),
        ({"base_url": f"https://me:{KEY}@models.example/v1"}, "must not hold credentials"),
        ({"base_url": f"https://models.example/v1?key={KEY}"}, "must not hold credentials"),
        ({"base_url": "localhost:11434/v1"}, "must be an address"),
        ({"base_url": "http://localhost:port/v1"}, "must be an address"),
        ({"base_url": "http://[::1/v1"}, "must be an address"),
        ({"base_url": LOCAL + "/chat/completions"}, f'Use "{LOCAL}"'),
        ({"base_url": LOCAL, "api": "anthropic"}, 'Use "http://localhost:11434"'),
        ({"base_url": "http://api.openai.com/v1"}, "https://"),
        ({"base_url": "https://openrouter.ai/api/v1"}, "api_key_env"),
        ({"extra_body": {"stream": False}}, "cannot replace stream"),
        ({"cap": 50}, PRICES_LINE),
        ({"cap": 50, "base_url": "http://gpu-box.example:8000/v1"}, "max_cost_usd = inf"),
    ],
)
def test_what_cannot_work_is_refused_in_one_message_without_the_key(options, words):
    with pytest.raises((BadInput, FieldError)) as caught:
        resolved(**options)
    assert words in str(caught.value)
    assert KEY[3:] not in str(caught.value)


@pytest.mark.parametrize(
    "table",
    [
        {"base_url": LOCAL},
        {"base_url": "http://[::1]:8080/v1"},
        {"base_url": "https://openrouter.ai/api/v1", "api_key_env": "MINE"},
        tomllib.loads(PRICES_LINE),
    ],
)
def test_a_cap_needs_a_bill_or_prices_or_loopback(table):
    assert resolved(cap=50, **table).model == "m"


@pytest.mark.parametrize(
    "name", ["openai", "anthropic", "openrouter", "moonshot", "vllm", "ollama", "llama-cpp"]
)
def test_each_example_needs_only_its_key(name):
    table = tomllib.loads((ROOT / "examples" / f"{name}.toml").read_text(encoding="utf-8"))
    settings = parse(ModelSettings, table["model"])
    assert resolve(settings, 50, {f"{name.upper()}_API_KEY": KEY}).key in (KEY, None)
