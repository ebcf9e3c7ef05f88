"""How far a player got, read from an emulated game's memory. What cannot be read is None."""

import functools
import itertools
import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import attrs

Values = Mapping[str, int | None]
Regions = Mapping[int, memoryview]  # of the guest's memory, by their first address

GOAL = "goal"
COUNT = "milestones"  # the figure that says how many are reached
# Memory is read at every frame, so a chart must be quick to read and to find.
MOST_NAMES, MOST_NUMBERS, MOST_SLOTS, MOST_CANDIDATES = 1000, 100_000, 10_000, 10_000
_FORMATS = {"u8": "<B", "i8": "<b", "u16": "<H", "i16": "<h", "u32": "<I", "i32": "<i"}


@attrs.frozen
class Sign:
    """Text that the game keeps at a known distance from its data."""

    text: str
    at: int


@attrs.frozen
class Slots:
    """A list of items, each an id and a count."""

    ids_at: int
    counts_at: int
    length: int
    stride: int


@attrs.frozen
class Value:
    """The number `at` an address, or a count of the items in `slots`."""

    label: str
    type: Literal["u8", "i8", "u16", "i16", "u32", "i32"] = "u8"
    at: int | None = None
    steps: tuple[int, ...] = ()  # if given, the value is how many of these the number has reached
    slots: tuple[Slots, ...] = ()
    ids: tuple[int, ...] = ()  # if given, only these items count
    count: Literal["kinds", "pieces"] = "kinds"
    # Outside these, the memory holds something else just now.
    least: int | None = None
    most: int | None = None

    def addresses(self) -> Iterator[int]:
        if self.at is not None:
            yield self.at
        for slots in self.slots:
            for index in range(slots.length):
                yield slots.ids_at + index * slots.stride
                yield slots.counts_at + index * slots.stride

    def read(self, window: bytes, first_address: int) -> int | None:
        numbers = [
            struct.unpack_from(_FORMATS[self.type], window, address - first_address)[0]
            for address in self.addresses()
        ]
        value: int = self._counted(numbers) if self.slots else numbers[0]
        if (self.least is not None and value < self.least) or (
            self.most is not None and value > self.most
        ):
            return None
        return sum(value >= step for step in self.steps) if self.steps else value

    def _counted(self, numbers: Sequence[int]) -> int:
        held = [
            (item, count)
            for item, count in zip(numbers[::2], numbers[1::2], strict=True)
            if item >= 0 and count > 0 and (not self.ids or item in self.ids)
        ]
        return len(dict(held)) if self.count == "kinds" else sum(count for _, count in held)


@attrs.frozen
class Milestone:
    value: str | None = None  # without one it cannot be read, only implied
    at_least: int | None = None  # without one, more than at the start
    implied_by: tuple[str, ...] = ()  # milestones that nobody reaches without this one


@attrs.frozen(slots=False)
class Chart:
    """Where a game keeps its progress.

    Addresses count from the place that fits every sign; without signs, they are the guest's own.
    """

    signs: tuple[Sign, ...] = ()
    encoding: str = "ascii"  # of the signs
    values: dict[str, Value] = attrs.Factory(dict)
    milestones: dict[str, Milestone] = attrs.Factory(dict)
    goal: Milestone | None = None  # what finishes the game

    def faults(self) -> Iterator[str]:
        yield from self._faults_of_signs()
        yield from self._faults_of_values()
        yield from self._faults_of_milestones()

    def _faults_of_signs(self) -> Iterator[str]:
        for sign in self.signs:
            if not sign.text:
                yield f"The sign at {sign.at} has no text."
            try:
                sign.text.encode(self.encoding)
            except (LookupError, ValueError):
                yield f'The sign "{sign.text}" cannot be written in "{self.encoding}".'

    def _faults_of_values(self) -> Iterator[str]:
        slots = sum(slots.length for value in self.values.values() for slots in value.slots)
        if len(self.values) > MOST_NAMES or 2 * slots > MOST_NUMBERS:
            yield f"There may be {MOST_NAMES:,} values, read from {MOST_NUMBERS:,} numbers in all."
            return
        for name, value in self.values.items():
            if (value.at is None) != bool(value.slots):
                yield f"The value {name} needs either `at` or `slots`."
            elif not all(1 <= slots.length <= MOST_SLOTS for slots in value.slots):
                yield f"The slots of {name} must have a length of 1 to {MOST_SLOTS:,}."
            elif not self.signs and min(value.addresses()) < 0:
                yield f"The value {name} has an address below 0, which needs `signs`."
            if value.least is not None and value.most is not None and value.least > value.most:
                yield f"The value {name} has its `least` above its `most`."
        if self.milestones and COUNT in self.values:
            yield f'The name "{COUNT}" is taken: give that value another.'

    def _faults_of_milestones(self) -> Iterator[str]:
        if len(self.milestones) > MOST_NAMES:
            yield f"There may be {MOST_NAMES:,} milestones."
            return
        if self.goal and GOAL in self.milestones:
            yield f'The name "{GOAL}" is taken: give that milestone another.'
        for name, milestone in self.tracked.items():
            if milestone.value is not None and milestone.value not in self.values:
                yield f'The milestone {name} reads "{milestone.value}", which is not a value.'
            for other in sorted(set(milestone.implied_by) - set(self.milestones)):
                yield f'The milestone {name} is implied by "{other}", which is not a milestone.'

    @functools.cached_property
    def tracked(self) -> Mapping[str, Milestone]:
        return self.milestones | ({GOAL: self.goal} if self.goal else {})

    @functools.cached_property
    def span(self) -> range:
        """The addresses that the values are read from."""
        bounds = [
            bound
            for value in self.values.values()
            for address in value.addresses()
            for bound in (address, address + struct.calcsize(_FORMATS[value.type]))
        ]
        return range(min(bounds, default=0), max(bounds, default=0))

    @functools.cached_property
    def _spelt(self) -> Sequence[tuple[int, bytes]]:
        return [(sign.at, sign.text.encode(self.encoding)) for sign in self.signs]

    def locate(self, regions: Regions) -> tuple[int, int] | None:
        """The region that holds the values, and the offset in it that addresses count from."""
        if not self.signs:
            holders = (a for a, region in regions.items() if 0 <= self.span.start - a < len(region))
            return next(((address, -address) for address in holders), None)
        at, text = self._spelt[0]
        for address, region in regions.items():
            for match in itertools.islice(re.finditer(re.escape(text), region), MOST_CANDIDATES):
                if self.window(region, match.start() - at) is not None:
                    return address, match.start() - at
        return None

    def window(self, region: memoryview, base: int) -> bytes | None:
        """A copy of `span`; None if the game's data is not at `base`, or no longer."""
        start, stop = base + self.span.start, base + self.span.stop
        signed = all(_holds(region, base + at, text) for at, text in self._spelt)
        return bytes(region[start:stop]) if signed and start >= 0 and stop <= len(region) else None

    def read(self, window: bytes | None) -> Values:
        return {
            name: None if window is None else value.read(window, self.span.start)
            for name, value in self.values.items()
        }


def _holds(region: memoryview, at: int, text: bytes) -> bool:
    return at >= 0 and region[at : at + len(text)] == text


@attrs.frozen
class Progress:
    values: Values = attrs.Factory(dict)
    first: Mapping[str, int] = attrs.Factory(dict)  # each value when it could first be read
    reached: Mapping[str, int] = attrs.Factory(dict)  # each milestone's tick; none is ever lost

    def after(self, chart: Chart, values: Values, tick: int) -> "Progress":
        """Take in the values of one more frame."""
        first = {name: n for name, n in values.items() if n is not None} | dict(self.first)
        # Two frames must agree, since one can end while the game is halfway through a list.
        gained = {
            name: tick
            for name, milestone in chart.tracked.items()
            if name not in self.reached
            and _meets(milestone, values, first)
            and _meets(milestone, self.values, first)
        }
        while implied := {
            name: tick
            for name, milestone in chart.tracked.items()
            if name not in gained
            and name not in self.reached
            and not gained.keys().isdisjoint(milestone.implied_by)
        }:
            gained |= implied
        return Progress(values, first, {**self.reached, **gained})

    def verdict(self, name: str, milestone: Milestone) -> bool | None:
        if name in self.reached:
            return True
        return False if milestone.value in self.first else None


def _meets(milestone: Milestone, values: Values, first: Mapping[str, int]) -> bool:
    if milestone.value is None or (value := values.get(milestone.value)) is None:
        return False
    if milestone.at_least is None:
        return value > first[milestone.value]
    return value >= milestone.at_least


def figures(chart: Chart, progress: Progress) -> dict[str, int | None]:
    """Each value, and how many milestones are known to be reached."""
    reached = sum(name in progress.reached for name in chart.milestones)
    return {
        **({COUNT: reached if progress.first else None} if chart.milestones else {}),
        **{name: progress.values.get(name) for name in chart.values},
    }


def report(chart: Chart, progress: Progress) -> dict[str, Any]:
    verdicts = {name: progress.verdict(name, one) for name, one in chart.tracked.items()}
    return {
        "values": {name: progress.values.get(name) for name in chart.values},
        "milestones": {name: verdicts[name] for name in chart.milestones},
        "completed": verdicts.get(GOAL),
        "reached_at_tick": dict(progress.reached),
    }
