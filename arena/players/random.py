"""The player that tries everything, with no aim. It tests the tools, and shows what luck earns."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from actors.model.messages import Said
from arena.players.news import Call, Json, latest_observation
from scorer.goods import Good, Store
from scorer.reading import Rations
from tools.crusader.facts.catalogue import MENU
from tools.crusader.facts.layout import SCREENSHOT_HEIGHT, SCREENSHOT_WIDTH
from tools.crusader.facts.rules import TAXES
from tools.crusader.facts.tiles import GRID

T = TypeVar("T")

SEED = 1194
REACH = 20  # tiles from the camera
ANCHORS = ("keep", "granary", "market", "stockpile", "signpost")
KEYS = ("Z", "X", "H", "G", "M", "1", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight")
VIEWS = ("home", "away")
CHOICES = tuple(good for kind in MENU if len(kind.products) > 1 for good in kind.products)


class Random:
    def __init__(self) -> None:
        self._generator = random.Random(SEED)
        self._centre = (GRID // 2, GRID // 2)

    def play(self, news: Sequence[Said]) -> Sequence[Call]:
        if (seen := latest_observation(news)) and (camera := seen["stats"].get("camera")):
            self._centre = camera["centre_tile"]["x"], camera["centre_tile"]["y"]
        moves: list[Callable[[], Call]] = [self._build, self._govern, self._look, self._poke]
        calls = [self._pick(moves)() for _ in range(self._between(1, 5))]
        return [*calls, ("wait_and_observe", {"seconds": self._between(0, 60)})]

    def _build(self) -> Call:
        placements = [{"name": self._name(), **self._target()} for _ in range(self._between(1, 3))]
        calls: list[Call] = [
            ("build_structure", {"placements": placements}),
            ("place_near", {"building": self._name(), "anchor": self._pick(ANCHORS)}),
            ("place_near", {"building": "Marketplace", "anchor": "keep"}),
            ("expand_storage", {"kind": self._pick(Store).value}),
            ("demolish_building", self._target()),
        ]
        return self._pick(calls)

    def _govern(self) -> Call:
        trade = {"good": self._pick(Good).value, "action": self._pick(("buy", "sell"))}
        calls: list[Call] = [
            ("market_trade", trade | {"lots": self._between(1, 3)}),
            ("set_tax", {"level": self._between(0, len(TAXES) - 1)}),
            ("set_rations", {"rations": self._pick(Rations).value}),
            ("set_workshop", {"product": self._pick(CHOICES).value, **self._target()}),
        ]
        return self._pick(calls)

    def _look(self) -> Call:
        x, y = self._tile().values()
        return self._pick(
            [
                *((tool, {}) for tool in ("observe", "status", "get_inventory", "map_overview")),
                ("flat_view", {}),
                ("find_sites", {"building": self._name()}),
                ("building_info", {"name": self._name()}),
                ("inspect_building", self._target()),
                ("center_on", {"target": self._pick(ANCHORS)}),
                ("go_to_tile", {"x": x, "y": y}),
                ("navigate_minimap", {"x": self._fraction(), "y": self._fraction()}),
                (self._pick(("save_view", "go_to_view")), {"name": self._pick(VIEWS)}),
                ("notification_history", {"after": 0}),
            ]
        )

    def _poke(self) -> Call:
        x, y = self._pixel().values()
        actions: list[Json] = [
            {"type": "click", **self._pixel(), "button": self._pick((1, 1, 3))},
            {"type": "drag", **self._pixel(), "endX": x, "endY": y},
            {"type": "key", "key": self._pick(KEYS)},
            {"type": "scroll", **self._pixel(), "direction": self._pick(("up", "down"))},
        ]
        return "game_action", self._pick(actions)

    def _name(self) -> str:
        return self._pick(MENU).name

    def _target(self) -> dict[str, Any]:
        return self._pick((self._tile, self._pixel))()

    def _tile(self) -> dict[str, int]:
        x, y = (at + self._between(-REACH, REACH) for at in self._centre)
        return {"tile_x": x, "tile_y": y}

    def _pixel(self) -> dict[str, int]:
        return {
            "x": self._between(0, SCREENSHOT_WIDTH - 1),
            "y": self._between(0, SCREENSHOT_HEIGHT - 1),
        }

    def _fraction(self) -> float:
        return self._between(0, 100) / 100

    def _pick(self, options: Iterable[T]) -> T:
        choices = list(options)
        return choices[self._between(0, len(choices) - 1)]

    def _between(self, low: int, high: int) -> int:
        # Of the generator's methods, only `random` is promised to be the same in every Python.
        return low + int(self._generator.random() * (high - low + 1))
