"""Which keys and buttons are down, so that none is ever left so."""

from collections.abc import Hashable

import attrs

from tools.inputs import Button, Input, Key


@attrs.define
class Held:
    _holders: dict[Key | Button, Hashable] = attrs.Factory(dict)  # by the event that lets go

    def __len__(self) -> int:
        return len(self._holders)

    def is_down(self, event: Key | Button) -> bool:
        return _release_of(event) in self._holders

    def follow(self, event: Input, holder: Hashable = None) -> None:
        match event:
            case Key(down=True) | Button(down=True):
                self._holders[_release_of(event)] = holder
            case Key() | Button():
                self._holders.pop(event, None)

    def releases(self, holder: Hashable = None) -> tuple[Key | Button, ...]:
        """What lets go of all that `holder` has down, in the order in which it was pressed."""
        return tuple(release for release, by in self._holders.items() if by == holder)


def _release_of(event: Key | Button) -> Key | Button:
    return attrs.evolve(event, down=False)
