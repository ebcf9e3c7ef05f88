"""What can be sent to a game: single device events, and the gestures made of them."""

import attrs

LEFT, RIGHT = 1, 3


@attrs.frozen
class Move:
    """The pointer goes to a pixel of the game's own screen (1920 x 1080 for the castle games)."""

    x: int
    y: int


@attrs.frozen
class Button:
    button: int
    down: bool


@attrs.frozen
class Wheel:
    notches: int  # positive is up


@attrs.frozen
class Key:
    """A key by its lower-case name: `p`, `7`, `space`, `escape`, `left`, `ctrl`, `alt`, `=`."""

    name: str
    down: bool


@attrs.frozen
class Tap(Key):
    """A key that a game which counts frames lets go of by itself, after so many.

    Its release is sent too, but on a busy machine that would come late and walk a step too far.
    """

    frames: int


@attrs.frozen
class Hold:
    """Interface time between two events of a gesture."""

    ms: int


Input = Move | Button | Wheel | Key
Gesture = tuple[Input | Hold, ...]


def chord(*names: str, hold_ms: int) -> Gesture:
    """Press the keys in order and release them in reverse, so modifiers go first."""
    return (
        *(Key(name, True) for name in names),
        Hold(hold_ms),
        *(Key(name, False) for name in reversed(names)),
    )
