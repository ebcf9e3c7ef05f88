"""The sizes and hashes in a bundle's manifest. Light to import, since `verify` reads them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from arena.runs.folders import require_plain_files

MANIFEST = "manifest.json"


def file_entries(bundle: Path) -> list[dict[str, Any]]:
    return [_entry(path, bundle) for path in _files(bundle)]


def altered_file(bundle: Path) -> str | None:
    """How a bundle differs from its manifest. A download may leave files out, such as videos."""
    require_plain_files(bundle)
    try:
        listed = {
            entry["path"]: entry for entry in json.loads((bundle / MANIFEST).read_bytes())["files"]
        }
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        return f"{MANIFEST} cannot be read: {error}"
    for path in _files(bundle):
        name = path.relative_to(bundle).as_posix()
        if name in listed and listed[name] != _entry(path, bundle):
            return f"{name} is not the file that {MANIFEST} lists."
    return None


def _files(bundle: Path) -> list[Path]:
    return [path for path in sorted(bundle.rglob("*")) if path.is_file()]


def _entry(path: Path, bundle: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    name = path.relative_to(bundle).as_posix()
    return {"path": name, "bytes": path.stat().st_size, "sha256": digest}
