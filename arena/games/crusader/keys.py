"""The user's key bindings. The tools press the modern preset, and this gives what to send."""

import string
from collections.abc import Collection, Mapping

import attrs

from tools.crusader.facts.layout import GO_TO_BOOKMARK, SET_BOOKMARK, Hotkey

MODIFIERS = ("ctrl", "alt", "shift")
MARKER = "||KEYS||"


@attrs.frozen
class KeyCode:
    unity: str
    x11: str  # the keysym
    windows: int | None = None  # the virtual key; None if the keyboard's layout decides
    extended: bool = False  # on Windows, it shares its scan code with a key of the number pad


KEYS: Mapping[str, KeyCode] = {
    **{key: KeyCode(key.upper(), key, ord(key.upper())) for key in string.ascii_lowercase},
    **{key: KeyCode(f"Alpha{key}", key, ord(key)) for key in string.digits},
    **{f"f{n}": KeyCode(f"F{n}", f"F{n}", 0x6F + n) for n in range(1, 13)},
    "=": KeyCode("Equals", "equal"),
    "-": KeyCode("Minus", "minus"),
    ",": KeyCode("Comma", "comma"),
    ".": KeyCode("Period", "period"),
    "/": KeyCode("Slash", "slash"),
    ";": KeyCode("Semicolon", "semicolon"),
    "[": KeyCode("LeftBracket", "bracketleft"),
    "]": KeyCode("RightBracket", "bracketright"),
    "add": KeyCode("KeypadPlus", "KP_Add", 0x6B),
    "subtract": KeyCode("KeypadMinus", "KP_Subtract", 0x6D),
    "multiply": KeyCode("KeypadMultiply", "KP_Multiply", 0x6A),
    "divide": KeyCode("KeypadDivide", "KP_Divide", 0x6F, extended=True),
    "space": KeyCode("Space", "space", 0x20),
    "escape": KeyCode("Escape", "Escape", 0x1B),
    "enter": KeyCode("Return", "Return", 0x0D),
    "tab": KeyCode("Tab", "Tab", 0x09),
    "backspace": KeyCode("Backspace", "BackSpace", 0x08),
    "pageup": KeyCode("PageUp", "Prior", 0x21, extended=True),
    "pagedown": KeyCode("PageDown", "Next", 0x22, extended=True),
    "end": KeyCode("End", "End", 0x23, extended=True),
    "home": KeyCode("Home", "Home", 0x24, extended=True),
    "left": KeyCode("LeftArrow", "Left", 0x25, extended=True),
    "up": KeyCode("UpArrow", "Up", 0x26, extended=True),
    "right": KeyCode("RightArrow", "Right", 0x27, extended=True),
    "down": KeyCode("DownArrow", "Down", 0x28, extended=True),
    "insert": KeyCode("Insert", "Insert", 0x2D, extended=True),
    "delete": KeyCode("Delete", "Delete", 0x2E, extended=True),
    "shift": KeyCode("LeftShift", "Shift_L", 0xA0),
    "ctrl": KeyCode("LeftControl", "Control_L", 0xA2),
    "alt": KeyCode("LeftAlt", "Alt_L", 0xA4),
}
_BY_UNITY = {code.unity.casefold(): name for name, code in KEYS.items()}

Chord = tuple[str, ...]  # modifiers in the order of MODIFIERS, then one key

# The game's actions by their names in settings.cfg, with their chords in the modern preset.
NEEDED: Mapping[str, tuple[Chord, ...]] = {
    "Pause": ((Hotkey.PAUSE,),),
    "IncreaseEngineSpeed": ((Hotkey.FASTER,),),
    "DecreaseEngineSpeed": ((Hotkey.SLOWER,),),
    "OptionsMenu": ((Hotkey.MENU,),),
    "ZoomOut": ((Hotkey.ZOOM_OUT,),),
    "ZoomIn": ((Hotkey.ZOOM_IN,),),
    "FlattenLandscape": ((Hotkey.FLATTEN,),),
    "HomeKeep": ((Hotkey.KEEP,),),
    "Granary": ((Hotkey.GRANARY,),),
    "Market": ((Hotkey.MARKET,),),
    **{f"SetBookmark{n}": ((*SET_BOOKMARK, n),) for n in string.digits},
    **{f"GotoBookmark{n}": ((*GO_TO_BOOKMARK, n),) for n in string.digits},
}
OFFERED: Mapping[str, tuple[Chord, ...]] = {
    **NEEDED,
    "Armoury": ((Hotkey.ARMORY,),),
    "Signpost": ((Hotkey.SIGNPOST,),),
    "Left": (("left",), ("a",)),
    "Right": (("right",), ("d",)),
    "Up": (("up",), ("w",)),
    "Down": (("down",), ("s",)),
}
# These would turn the map, rescale the minimap, overwrite a save or open a cheat's panel.
WITHHELD: Mapping[str, tuple[Chord, ...]] = {
    "MapRotateLeft": (("q",),),
    "MapRotateRight": (("e",),),
    "RadarZoomIn": (("pagedown",),),
    "RadarZoomOut": (("pageup",),),
    "QuickSave": (("home",),),
    "FreeBuildEvents": (("f1",),),
}
_PRESET = {**OFFERED, **WITHHELD}
_ACTIONS = {chord: action for action, chords in _PRESET.items() for chord in chords}


@attrs.frozen
class Bindings:
    chords: Mapping[str, tuple[Chord, ...]] = _PRESET

    @classmethod
    def parse(cls, settings: str) -> "Bindings":
        """From the text of settings.cfg. An action that it does not list has its default."""
        chords = dict(_PRESET)
        for line in settings.partition(MARKER)[2].splitlines():
            action, *alternatives = (part.strip() for part in line.split(":"))
            if action in chords:
                chords[action] = tuple(filter(None, map(_chord, alternatives)))
        return cls(chords)

    @property
    def missing(self) -> list[str]:
        """The actions that play needs and that have no key which can be sent."""
        return [action for action in NEEDED if not self.chords[action]]

    def translate(self, key: str, modifiers: Collection[str] = ()) -> Chord:
        """What does here what this chord does in the preset. Empty if nothing may be sent."""
        chord = _ordered(key, modifiers)
        if action := _ACTIONS.get(chord):
            own = () if action in WITHHELD else self.chords[action]
            return chord if chord in own else next(iter(own), ())
        taken = any(chord in chords for chords in self.chords.values())
        # A modifier of the model's own could make a desktop's shortcut, such as Alt+Tab.
        return () if taken or modifiers or key not in KEYS else chord


def _chord(text: str) -> Chord:
    key, *modifiers = (part.strip().casefold() for part in text.split(","))
    return _ordered(_BY_UNITY[key], modifiers) if key in _BY_UNITY else ()


def _ordered(key: str, modifiers: Collection[str]) -> Chord:
    return (*(name for name in MODIFIERS if name in modifiers), key)
