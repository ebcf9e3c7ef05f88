"""The names of keys, each with its libretro code."""

import string
from collections.abc import Mapping

import attrs

from tools.declaration import ToolError
from tools.fields import nearest


@attrs.frozen
class Vocabulary:
    codes: Mapping[str, int]
    directions: tuple[str, ...]

    def chord(self, spelt: str) -> tuple[str, ...]:
        """The keys of `enter` or of `Alt+X`, in the order in which they go down."""
        names = tuple(part.strip().casefold() for part in spelt.split("+"))
        for name in names:
            if name not in self.codes:
                hint = nearest(name, sorted(self.codes))
                raise ToolError(f'unknown key "{spelt[:40]}".', remedy=hint)
        return names


def _counted(first: int, keys: str) -> dict[str, int]:
    """Codes from `first` up, for keys set apart by spaces; `|` joins the names of one key."""
    return {name: code for code, key in enumerate(keys.split(), first) for name in key.split("|")}


_MARKS = {
    "quote": "'",
    "comma": ",",
    "minus": "-",
    "period": ".",
    "slash": "/",
    "semicolon": ";",
    "equals": "=",
    "leftbracket": "[",
    "backslash": "\\",
    "rightbracket": "]",
    "backquote": "`",
}
# In an isometric game an arrow walks along a diagonal, so it also has that diagonal's names.
_ARROWS = _counted(273, "up|upright|ne down|downleft|sw right|downright|se left|upleft|nw")

KEYBOARD = Vocabulary(
    {
        **{glyph: ord(glyph) for glyph in (*string.ascii_lowercase, *string.digits)},
        **{name: ord(glyph) for word, glyph in _MARKS.items() for name in (word, glyph)},
        "yes": ord("y"),
        "no": ord("n"),
        "pause": 19,
        "space": 32,
        "delete": 127,
        **_counted(8, "backspace tab"),
        **_counted(13, "enter|return|ok|confirm"),
        **_counted(27, "esc|escape|cancel|back"),
        **{f"kp{digit}": 256 + digit for digit in range(10)},
        **_counted(266, "kpperiod kpdivide kpmultiply kpminus kpplus kpenter"),
        **_ARROWS,
        **_counted(277, "insert home end pageup pagedown"),
        **{f"f{number}": 281 + number for number in range(1, 13)},
        **_counted(300, "numlock capslock scrolllock"),
        **_counted(303, "rshift shift|lshift rctrl ctrl|lctrl ralt alt|lalt"),
    },
    directions=(*_ARROWS, "kp1", "kp3", "kp7", "kp9"),
)

JOYPAD = Vocabulary(
    _counted(0, "b y select start up down left right a x l r l2 r2 l3 r3"),
    directions=("up", "down", "left", "right"),
)

VOCABULARIES = {"keyboard": KEYBOARD, "joypad": JOYPAD}
