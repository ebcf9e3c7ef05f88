"""What an earlier build made, so that a game's page is made again only if it would differ.

It names the user's folders, so it is kept in their cache and not in the site.
"""

import contextlib
import hashlib
import json
import os
from importlib.metadata import version
from pathlib import Path

import attrs
import cattrs

from actors.journal.files import replace_file
from actors.scrub import SHORTEST_SECRET, Private
from arena.cache import cache_folder
from arena.site.sources import Source
from arena.site.values import Card


@attrs.frozen
class Made:
    stamp: str
    card: Card


def recall(site: Path) -> dict[str, Made]:
    """By page."""
    try:
        return cattrs.structure(json.loads(_file(site).read_bytes()), dict[str, Made])
    except (OSError, ValueError, cattrs.BaseValidationError):
        return {}


def remember(site: Path, made: dict[str, Made]) -> None:
    with contextlib.suppress(OSError):  # then the next build makes everything again
        _file(site).parent.mkdir(parents=True, exist_ok=True)
        replace_file(_file(site), json.dumps(cattrs.unstructure(made)).encode())


def circumstances() -> str:
    """What every page depends on: the code that makes it, and what the scrub must hide."""
    here, private = Path(__file__).parent, Private.here()
    code = [path.read_bytes() for path in sorted([*here.glob("*.py"), *here.glob("templates/*")])]
    secrets = sorted(secret for secret in private.secrets if len(secret) >= SHORTEST_SECRET)
    return _digest(
        version("arena-harness"), code, secrets, private.home, private.user, private.host
    )


def stamp_of(source: Source, circumstances: str) -> str:
    """A picture that arrives later, as in a download, shows in the time of its folder."""
    files = []
    with contextlib.suppress(OSError), os.scandir(source.folder) as entries:
        for entry in entries:
            status = entry.stat(follow_symlinks=False)
            files.append((entry.name, status.st_size, status.st_mtime_ns))
    return _digest(circumstances, source, os.environ.get(source.key_variable), sorted(files))


def _file(site: Path) -> Path:
    return cache_folder("sites") / f"{_digest(site.resolve())}.json"


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()
