"""The scrub, applied to a run's files on their way into a bundle."""

import ipaddress
import os
import re
from typing import Any
from urllib.parse import urlsplit

import attrs

from actors.events import RunStarted
from actors.scrub import Private, findings, own_words_of, scrub

LOCAL_HOST = "local-host.invalid"

_ENCODED = re.compile(r"(?:data:image/[a-z]+;base64,)?[A-Za-z0-9+/=_-]{512,}")
_DROPPED = frozenset({"pid", "windowId"})
# Tools limit the size of their arguments, so a placeholder there could change a replay.
_ARGUMENTS = frozenset({"arguments", "args"})
_LOCAL_DOMAINS = (".local", ".lan", ".internal", ".home.arpa", ".ts.net")


@attrs.frozen
class Leak:
    file: str
    line: int
    kind: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.kind}"


@attrs.define
class Cleaner:
    """Replaces places always, and the rest if `redact`. Notes where it met the rest."""

    private: Private
    redact: bool
    endpoint: str | None = None
    leaks: list[Leak] = attrs.Factory(list)
    replaced: int = 0
    dropped_fields: int = 0
    _harmless: set[str] = attrs.Factory(set)  # most strings of a journal come again and again

    @classmethod
    def for_run(cls, started: RunStarted, *, redact: bool) -> "Cleaner":
        model = started.config.get("model", {})
        key = os.environ.get(model.get("api_key_env") or "", "")
        own_words = own_words_of(started.title, str(model.get("id")), started.system_prompt)
        return cls(Private.here([key], own_words), redact, model.get("base_url"))

    def text(self, text: str, file: str, line: int | None = None, in_call: bool = False) -> str:
        """`line` is for text that stands on one line of its file, whatever it holds."""
        if text in self._harmless or _ENCODED.fullmatch(text):
            return text
        cleaned = text if in_call else self._without_local_endpoint(text)
        if findings(cleaned, self.private):
            cleaned = scrub(cleaned, self.private, only_places=True, keep_size=in_call)
            self.leaks += [
                Leak(file, line or finding.line, finding.kind)
                for finding in findings(cleaned, self.private)
            ]
            if self.redact:
                cleaned = scrub(cleaned, self.private, keep_size=in_call)
        elif cleaned == text and not in_call:
            self._harmless.add(text)
        self.replaced += cleaned != text
        return cleaned

    def value(self, value: Any, file: str, line: int | None = None, in_call: bool = False) -> Any:
        """The same for JSON. Only in a tool call are the keys a model's too."""
        if isinstance(value, str):
            return self.text(value, file, line, in_call)
        if isinstance(value, list):
            return [self.value(item, file, line, in_call) for item in value]
        if not isinstance(value, dict):
            return value
        if in_call:
            return {
                self.text(key, file, line, in_call): self.value(item, file, line, in_call)
                for key, item in value.items()
            }
        self.dropped_fields += len(value.keys() & _DROPPED)
        return {
            key: self.value(item, file, line, key in _ARGUMENTS)
            for key, item in value.items()
            if key not in _DROPPED
        }

    def _without_local_endpoint(self, text: str) -> str:
        """A model on the lab's network may be published; the name of its machine may not."""
        host = urlsplit(self.endpoint or "").hostname
        if not host or host not in text.lower() or not _is_on_a_local_network(host):
            return text
        start = r"(?<![\w.])" if "." in host else "(?<=//)"  # a plain name may be any word
        pattern = rf"{start}\[?{re.escape(host)}\]?(?![\w-])"
        return re.sub(pattern, LOCAL_HOST, text, flags=re.IGNORECASE)


def _is_on_a_local_network(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host != "localhost" and ("." not in host or host.endswith(_LOCAL_DOMAINS))
    return not (address.is_loopback or address.is_unspecified)
