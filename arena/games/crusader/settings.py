"""The [game] table for the retail game."""

from pathlib import Path

import attrs

from arena.castle import CastleSettings
from tools.fields import field


@attrs.frozen(kw_only=True)
class CrusaderSettings(CastleSettings):
    # Only these characters can be typed into the game's search box.
    save: str | None = field(
        "The start save, by its name in the game.", default=None, pattern=r"[A-Za-z0-9 -]+", most=64
    )
    build_file: Path | None = field("For a build that Arena does not know.", default=None)
    fast_waits: bool = field("Run long waits at the game's top speed.", default=False)

    @property
    def save_name(self) -> str:
        return (self.save or self.facts.save).strip()
