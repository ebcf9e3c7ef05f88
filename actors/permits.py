"""A model can be asked only with a permit, and during play only the clock issues one."""

import attrs

from tools.controls import Moment


@attrs.define(eq=False)
class Paused:
    """The game is confirmed paused, and stays so until this is handed back to the clock."""

    at: Moment
    handed_back: bool = False


@attrs.frozen
class NeverPaused:
    """The game's benchmark says that it runs on while the model thinks."""


@attrs.frozen
class GameClosed:
    """The score is on disk and the game is gone."""


Permit = Paused | NeverPaused | GameClosed
