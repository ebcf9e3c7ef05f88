"""Why a request failed, decided once from the provider's status, headers and words."""

import email.utils
import enum
import json
import math
import re
import time
from collections.abc import Mapping
from typing import Any

_LONGEST_WORDS = 1000


class Kind(enum.Enum):
    PASSING = enum.auto()  # the same request may succeed later
    REFUSED = enum.auto()
    QUOTA = enum.auto()
    TOO_LONG = enum.auto()  # in tokens
    TOO_LARGE = enum.auto()  # in bytes or images
    STALE_REASONING = enum.auto()  # what we sent back no longer passes its check
    CUT = enum.auto()  # the server dropped part of the prompt, and answered the rest


class Failure(Exception):
    def __init__(
        self, kind: Kind, words: str, *, retry_after: float | None = None, billable: bool = True
    ) -> None:
        super().__init__(words)
        self.kind, self.words = kind, words
        self.retry_after, self.billable = retry_after, billable


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


# Providers share no codes for these, so their wording is all that there is to go by.
_TOO_LONG = _any_of(
    "context_length_exceeded",
    "exceeds the context window",
    "maximum context length",
    "maximum model length",
    "prompt is too long",
    "input is too long",
    "exceed context limit",
    "exceeded model token limit",
    "exceed_context_size_error",
    "exceeds the maximum number of tokens",
)
_TOO_LARGE = _any_of(
    "request_too_large", "too many images", "too much media", r"at most [1-9]\d* image"
)
_QUOTA = _any_of(
    "insufficient_quota",
    "credit balance is too low",
    "exceeded_current_quota_error",
    "billing_error",
    "billing_hard_limit",
    "API usage limits",
    "key limit exceeded",
)
_STALE_REASONING = _any_of(
    "invalid .?signature.? in .?thinking",
    "thought.signature is not valid",
    "corrupted thought.signature",
    "invalid_encrypted_content",
)
# llama.cpp answers these with a 500, which no retry can mend.
_HOPELESS = _any_of("image input is not supported", "requires --jinja", "parse tool call arguments")
_REFUSED = _any_of(
    "invalid_request_error",
    "authentication_error",
    "permission_error",
    "not_found_error",
    "model_not_found",
    "invalid_prompt",
    "invalid_api_key",
)


def from_status(status: int, headers: Mapping[str, str], body: str) -> Failure:
    """`headers` have lower-case names."""
    retry_after = _retry_after(headers)
    kind = _kind(status, body, retry_after)
    if kind in (Kind.PASSING, Kind.REFUSED):
        advice = {"true": Kind.PASSING, "false": Kind.REFUSED}
        kind = advice.get(headers.get("x-should-retry", ""), kind)
    if 300 <= status < 400:
        body = f"a redirect to {headers.get('location')}, which is not followed. Check base_url."
    hint = " (Check model.id and model.base_url.)" if status == 404 else ""
    words = f"HTTP {status}: {words_in(body)}{hint}"
    return Failure(kind, words, retry_after=retry_after, billable=status >= 500 or status == 408)


def from_stream(error: Any) -> Failure:
    """An error that came inside a 200. Unless it says otherwise, it is worth another try."""
    body = json.dumps(error, ensure_ascii=False)
    code = str(error.get("code")) if isinstance(error, dict) else ""
    status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else None
    kind = _kind(status or (400 if _REFUSED.search(body) else 500), body, None)
    return Failure(kind, f"Error in the stream: {words_in(body)}")


def _kind(status: int, body: str, retry_after: float | None) -> Kind:
    if _QUOTA.search(body) or (status == 402 and retry_after is None):
        return Kind.QUOTA
    if status != 429 and _TOO_LONG.search(body):
        return Kind.TOO_LONG
    if status == 413 or _TOO_LARGE.search(body):
        return Kind.TOO_LARGE
    if _STALE_REASONING.search(body):
        return Kind.STALE_REASONING
    passing = status in (402, 408, 409, 429) or status >= 500
    return Kind.PASSING if passing and not _HOPELESS.search(body) else Kind.REFUSED


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in ("retry-after-ms", 1000), ("retry-after", 1):
        try:
            seconds = float(headers.get(name, "")) / per_second
        except ValueError:
            continue
        if math.isfinite(seconds):
            return max(0.0, seconds)
    try:
        date = email.utils.parsedate_to_datetime(headers.get("retry-after", ""))
    except (ValueError, OverflowError):
        return None
    return max(0.0, date.timestamp() - time.time())


def words_in(body: str) -> str:
    """The message of an error body, on one line and safe to print."""
    try:
        body = _message(json.loads(body)) or body
    except (ValueError, RecursionError):
        body = re.sub(r"<[^<>]*>", " ", body)  # a gateway's page
    words = " ".join("".join(c if c.isprintable() else " " for c in body[:20_000]).split())
    if len(words) > _LONGEST_WORDS:
        # Between words, so that no part of an echoed key is left for redaction to miss.
        words = words[:_LONGEST_WORDS].rpartition(" ")[0] + " ..."
    return words or "(no message)"


def _message(error: Any) -> str | None:
    match error:
        case str():
            return error
        case {"error": inner} | [inner, *_] if inner:
            return _message(inner)
        case {"message": str(message), "metadata": {"raw": str(upstream)}}:
            return f"{message}: {upstream}"  # OpenRouter's own words say only that it failed
        case {"message": str(message)} | {"detail": str(message)}:
            return message
    return None
