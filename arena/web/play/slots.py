"""Free play's saved games, as files in one folder."""

import re
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any

import attrs

from actors.journal.files import replace_file
from arena.web.refusal import Refusal
from tools.fields import nearest

SUFFIX = ".state"
MOST_NAME_BYTES = 200  # 64 characters of another script would pass a file system's limit
MOST_SLOTS = 1000
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # of Windows


def slot_name(name: str) -> str:
    safe = re.sub(r"[^\w-]", "_", name)[:64].encode()[:MOST_NAME_BYTES].decode(errors="ignore")
    return f"{safe}_" if _DEVICES.fullmatch(safe) else safe


@attrs.frozen
class Slots:
    """Every method blocks."""

    folder: Path

    def listing(self) -> list[dict[str, Any]]:
        found = ((path.stem, path.stat()) for path in sorted(self.folder.glob(f"*{SUFFIX}")))
        return [
            {
                "name": name,
                "bytes": stat.st_size,
                "modified": f"{datetime.fromtimestamp(stat.st_mtime, UTC):%Y-%m-%dT%H:%M:%SZ}",
            }
            for name, stat in found
        ]

    def has(self, name: str) -> bool:
        return self._path(name).is_file()

    def write(self, name: str, state: bytes) -> None:
        if not self.has(name) and len(self.listing()) >= MOST_SLOTS:
            hint = f"Save over one, or delete some from {self.folder}."
            raise Refusal(HTTPStatus.CONFLICT, f"There are {MOST_SLOTS} saves already.", hint)
        replace_file(self._path(name), state)

    def read(self, name: str) -> bytes:
        if not self.has(name):
            names = [slot["name"] for slot in self.listing()]
            hint = nearest(name, names) if names else "Nothing has been saved yet."
            raise Refusal(HTTPStatus.NOT_FOUND, "no such slot", hint)
        return self._path(name).read_bytes()

    def _path(self, name: str) -> Path:
        return self.folder / f"{slot_name(name)}{SUFFIX}"
