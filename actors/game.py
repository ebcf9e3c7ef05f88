"""What a game hands the harness. Its readings, of type `R`, are opaque to the actors."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

import attrs
import numpy as np
from numpy.typing import NDArray

from actors.findings import Tell
from actors.model.messages import Script
from scorer.score import Score
from tools.content import Content
from tools.controls import Controls, Moment, Probe
from tools.declaration import AnyTool
from tools.desk import Desk, Turn, TurnRules
from tools.inputs import Gesture, Input
from tools.notes import Notes

T = TypeVar("T")
S = TypeVar("S")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

Pixels = NDArray[np.uint8]  # height x width x 4, as B, G, R and one unused byte
Figures = Mapping[str, Any]  # plain JSON values; what cannot be read is None


@attrs.frozen
class Sample(Generic[R_co]):
    """A reading, with the little of it that the actors need."""

    reading: R_co
    tick: int  # the game's own count
    paused: bool = False
    messages: tuple[str, ...] = ()
    world: object = None  # changes if another map or save is loaded
    hindrance: str | None = None  # why a `Windowed` game takes no input now, as a clause
    off_pace: int | None = None  # the speed that a person has set in a `Lent` game, if not its own


@attrs.frozen
class Unavailable:
    reason: str


class Device(Protocol[R_co]):
    """An open game. A method raises `Ended` if the game is lost, and blocks only in a thread."""

    async def send(self, event: Input) -> None: ...

    async def read(self) -> Sample[R_co] | Unavailable: ...

    async def probe(self, question: Probe[T]) -> T | None: ...

    async def grab(self, width: int | None) -> Pixels:
        """The screen at this width, or at its own. The caller keeps the array."""


@runtime_checkable
class SteppedDevice(Device[R_co], Protocol[R_co]):
    """A game that stands still until it is told to move."""

    async def advance(self, ms: int, last_tick: int) -> int:
        """Let `ms` pass, stopping early once the game's own count reaches `last_tick`.

        Returns the milliseconds that passed. How a span is cut into calls must change nothing.
        """

    async def state_hash(self) -> str | None:
        """Equal for equal states on any machine; None if the game is not deterministic."""


@runtime_checkable
class Windowed(Protocol):
    """A game on the user's desktop, where other windows can get in its way."""

    async def come_forward(self) -> None:
        """Ask for the focus. Later readings show whether that has helped."""


@runtime_checkable
class Lent(Protocol):
    """A game that a person can play in its own window."""

    def lend(self, to_person: bool) -> None:
        """While they have it, it keeps to its pace and never takes the focus."""


@runtime_checkable
class Hurries(Protocol):
    async def hurry(self, fast: bool) -> None:
        """Go to the game's top speed, or back to its pace. That may take a few seconds."""


@runtime_checkable
class UsesSpareTime(Protocol):
    async def use_spare_time(self) -> None:
        """Prepare for later pictures while the game waits. It is cancelled when the game closes."""


@runtime_checkable
class Saves(Protocol):
    """A device whose game can be put aside and brought back, as free play offers.

    Its count of ticks goes on across a load or a reset, and every key is let go.
    """

    async def save_state(self) -> bytes:
        """A whole file, to be kept as it is. Raises BadInput if the game cannot be saved now."""

    async def load_state(self, state: bytes) -> None:
        """Raises BadInput for a damaged or foreign state, and leaves the game as it was."""

    async def reset(self) -> None:
        """Back to how the game stood when it was first opened."""


@attrs.frozen
class Sound:
    rate: int  # samples a second in each channel
    pcm: bytes  # signed 16-bit little-endian, left and right in turn


@runtime_checkable
class Sounds(Protocol):
    async def drain_sound(self) -> Sound:
        """What the game has played since the last call, or the last second of that."""


@attrs.frozen(kw_only=True)
class Pace:
    ticks_per_real_second: float
    stepped: bool  # if so, the device is a SteppedDevice
    # The toggle. A stepped game needs none; a free-running game without one is never paused.
    pause_key: Gesture | None = None
    replays: bool = False  # the same timed inputs always give the same game
    fast_waits: bool = False  # if so, the device `Hurries` through long waits


@attrs.frozen
class Handbook:
    """How a game is played, with no word on turns or on the program that plays it."""

    controls: str  # enough to start with
    manual: str = ""

    @property
    def text(self) -> str:
        return f"{self.controls}\n\n{self.manual}".strip()


@attrs.frozen
class Briefing:
    system_prompt: str
    guide: Callable[[], Content]  # for the preparation message; drawn only when it is needed
    # For outside clients, by language code. The first is in the language of `system_prompt`.
    handbooks: Mapping[str, Handbook] = attrs.Factory(dict)


@attrs.frozen
class Keys:
    """For a game that is played by keys alone."""

    names: tuple[str, ...]  # all that a `Key` may name, sorted
    pad: Mapping[str, str]  # the few that matter, with what each does, for a key pad on a page
    bindings: Mapping[str, str]  # a key of a person's keyboard, to the name that it stands for


@attrs.frozen
class Question:
    title: str
    text: str


@attrs.frozen(kw_only=True)
class Scale(Generic[R]):
    """How one episode is judged."""

    score: Callable[[R], Score] | None
    unscored: str | None = None  # why `score` is None
    interview: Callable[[R], Sequence[Question]] | None = None
    anchors: Figures | None = None  # for the record, and for the lines of a chart


@attrs.frozen(kw_only=True)
class Game(Generic[R]):
    title: str  # of the map or content
    # Takes the run's folder (None if nothing is kept), and where play stood if this attempt
    # continues a game that does not replay. The block ends normally only once the episode is
    # decided; an exception passing through it means that the run may be resumed.
    open: Callable[[Path | None, Moment | None], AbstractAsyncContextManager[Device[R]]]
    pace: Pace
    budget_ticks: int
    rules: TurnRules
    briefing: Briefing
    tools: Sequence[AnyTool]
    desk: Callable[[Controls[R], Turn, Notes], Desk[R]]
    screenshot_width: int | None  # None for the game's own
    screenshot_type: str = "image/jpeg"
    screen_size: tuple[int, int]  # the pixels that pointer input is given in
    figures: Callable[[R], Figures]  # small: recorded with every tool result
    headline: Mapping[str, str]  # the figures to show while it runs, with their labels
    report: Callable[[R], Figures]  # the final state in full, for results.json
    # Asked before any request, with the first reading; or with None if an earlier attempt has
    # judged the start of a game that does not replay.
    scale: Callable[[R | None], Awaitable[Scale[R]]]
    # Takes the game's own desk, and brings the paused game to the view for final-overview.jpg.
    overview: Callable[[Any], Awaitable[None]] | None = None
    scripts: Mapping[str, Callable[[], Script]] = attrs.Factory(dict)
    keys: Keys | None = None
    hotkeys: Mapping[str, str] = attrs.Factory(dict)  # of a game with a pointer, for a person
    # Which of a person's inputs a page may pass on; None if the game has a window of its own.
    admits: Callable[[Input], bool] | None = lambda event: True


@attrs.frozen
class Plugin(Generic[S]):
    """The value behind an `arena.games` entry point."""

    settings: type[S]  # the [game] table without `kind`, declared with `tools.fields.field`
    game: Callable[[S], Game[Any]]  # starts nothing; raises BadInput
    package: str  # whose files decide play and score, for the fingerprint
    # It takes a machine's screen, mouse and keys. So a sweep plays one at a time on each, and on
    # a cluster only where a worker offers it, as a Dask resource with the game's name.
    exclusive: bool = attrs.field(default=False, kw_only=True)
    # For `arena doctor`: tests what the game needs of this machine, and may write files for the
    # user in the folder. Without it, the game is only opened and read.
    check: Callable[[S, Path, Tell], Awaitable[None]] | None = None
