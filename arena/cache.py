"""Where Arena keeps what it can make again, and the addresses and files that the user trusts."""

import os
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """Not yet created. ARENA_CACHE_DIR moves it."""
    return Path(os.environ.get("ARENA_CACHE_DIR") or platformdirs.user_cache_path("arena")) / name
