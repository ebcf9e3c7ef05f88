"""Which rules a run was played under: the fingerprint of the code, and its listed version."""

import functools
import hashlib
import importlib.util
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import attrs

from actors.endings import BadInput
from actors.journal.files import FORMAT, replace_file

VERSIONS_FILE = "benchmark-versions.json"
# Never a bare number, which a table could take for a version of Crusader Bench.
_VERSION = re.compile(r"arena-(\d+)\.(\d+)\.(\d+)")
# With a game's own package, these decide play and score.
SHARED_CODE = ("scorer", "tools", "actors", "arena.players", "arena.castle", "arena.reference")
# Nothing in play depends on the video or its scrub. The recorder's actor takes the screenshots.
_LEFT_OUT = re.compile(rf"actors/(scrub\.py|recorder/(?!actor\.py).*)|.*/({VERSIONS_FILE}|\..*)")
# Code, text and a game's assets; not caches, compiled files or an editor's backups.
_SUFFIXES = (".py", ".toml", ".json", ".yaml", ".csv", ".md", ".txt", ".png", ".jpg", ".ttf")


@attrs.frozen
class Benchmark:
    version: str | None  # None for code that is not listed, which runs as a trial
    fingerprint: str

    def same_rules(self, recorded: dict[str, Any]) -> bool:
        same_version = self.version is not None and self.version == recorded.get("version")
        return same_version or self.fingerprint == recorded.get("fingerprint")


def benchmark_of(package: str) -> Benchmark:
    found = fingerprint(package)
    listed = {entry["fingerprint"]: entry["version"] for entry in history(package)}
    return Benchmark(listed.get(found), found)


def describe(benchmark: dict[str, Any]) -> str:
    return str(benchmark.get("version") or f"trial {str(benchmark.get('fingerprint'))[:12]}")


def comparable_version(benchmark: dict[str, Any]) -> str:
    """Runs compare within a minor version, and trials only with the very same code."""
    listed = _VERSION.fullmatch(str(benchmark.get("version")))
    return f"arena-{listed[1]}.{listed[2]}" if listed else describe(benchmark)


def next_version(current: str | None, change: str) -> str:
    """`change` is major, minor, patch or relock."""
    listed = _VERSION.fullmatch(current or "")
    if not listed and change == "relock":
        raise BadInput("There is no version to relock yet. Accept the first as major.")
    major, minor, patch = map(int, listed.groups()) if listed else (0, 0, 0)
    numbers = {
        "major": (major + 1, 0, 0),
        "minor": (major, minor + 1, 0),
        "patch": (major, minor, patch + 1),
        "relock": (major, minor, patch),
    }
    return "arena-{}.{}.{}".format(*numbers[change])


def current_version(package: str) -> str | None:
    """The newest that is listed, whether or not this is its code."""
    return next((entry["version"] for entry in reversed(history(package))), None)


def accept(package: str, version: str, note: str) -> None:
    """List the code as it stands."""
    today = datetime.now(UTC).date().isoformat()
    entry = {"version": version, "fingerprint": fingerprint(package), "date": today, "note": note}
    listed = {"format": FORMAT, "current": version, "history": [*history(package), entry]}
    path = versions_file(package)
    try:
        replace_file(path, (json.dumps(listed, indent=1) + "\n").encode())
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


def versions_file(package: str) -> Path:
    place = _place(package)
    return place / VERSIONS_FILE if place.is_dir() else place.with_suffix(f".{VERSIONS_FILE}")


def history(package: str) -> list[dict[str, str]]:
    """Oldest first."""
    path = versions_file(package)
    try:
        entries: list[dict[str, str]] = json.loads(path.read_bytes())["history"]
        for entry in entries:
            if not (_VERSION.fullmatch(entry["version"]) and entry["fingerprint"]):
                raise ValueError(f"{entry['version']} is not spelt as arena-1.0.0 is")
    except FileNotFoundError:
        return []
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BadInput(f"{path} is damaged: {error!r}") from None
    return entries


@functools.cache
def fingerprint(package: str) -> str:
    """The same from a wheel, a clone or a Windows checkout."""
    modules = (*SHARED_CODE, package)
    lines = sorted(f"{name} {_digest(path)}" for module in modules for name, path in _files(module))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _files(module: str) -> Iterator[tuple[str, Path]]:
    place, prefix = _place(module), module.replace(".", "/")
    for path in place.rglob("*") if place.is_dir() else [place]:
        name = prefix if path == place else f"{prefix}/{path.relative_to(place).as_posix()}"
        if path.suffix in _SUFFIXES and not _LEFT_OUT.fullmatch(name):
            yield name, path


def _place(module: str) -> Path:
    spec = importlib.util.find_spec(module)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
