"""Which rules a run was played under: the fingerprint of the code, and its listed version."""

import functools
import hashlib
import importlib.util
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

VERSIONS_FILE = "benchmark-versions.json"
# With a game's own package, these decide play and score.
SHARED_CODE = ("scorer", "tools", "actors", "arena.players", "arena.castle")
# The video, which nothing in play depends on, and the list that the fingerprint goes into.
_LEFT_OUT = ("actors/recorder/", VERSIONS_FILE)
_SUFFIXES = (".py", ".toml", ".json", ".md", ".txt")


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
    return benchmark.get("version") or f"trial {str(benchmark.get('fingerprint'))[:12]}"


def versions_file(package: str) -> Path:
    place = _place(package)
    return (place if place.is_dir() else place.parent) / VERSIONS_FILE


def history(package: str) -> list[dict[str, str]]:
    path = versions_file(package)
    return json.loads(path.read_bytes())["history"] if path.exists() else []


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
        name = f"{prefix}/{path.relative_to(place).as_posix()}"
        hidden = path.name.startswith(".")
        if path.suffix in _SUFFIXES and not hidden and not any(part in name for part in _LEFT_OUT):
            yield name, path


def _place(module: str) -> Path:
    spec = importlib.util.find_spec(module)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
