"""Town's pictures, all drawn by code.

`pen` turns shaded solids into sprites, `designs` says what each thing looks like, `land` puts them
on the map and `hud` draws the interface over it. `painter` does all of that for a scene.

This file imports none of them, so that a game that needs only `heights` does not load pygame.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
