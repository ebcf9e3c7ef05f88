"""Town's pictures, all drawn by code.

`pen` turns shaded solids into sprites, `designs` says what each thing looks like, `land` puts them
on the map and `hud` draws the interface over it.
"""

import os
from typing import TYPE_CHECKING

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["Painter"]

if TYPE_CHECKING:
    from arena.games.town.art.painter import Painter
else:

    def __getattr__(name: str) -> object:
        # Late, so that a game that needs only `heights` does not load pygame.
        if name != "Painter":
            raise AttributeError(name)
        from arena.games.town.art.painter import Painter

        return Painter
