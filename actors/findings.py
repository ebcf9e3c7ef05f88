"""What `arena doctor` is told by whatever it has examined."""

from collections.abc import Callable

import attrs


@attrs.frozen
class Finding:
    subject: str
    passed: bool
    detail: str  # if it failed, with what to do about it


Tell = Callable[[Finding], None]
