"""From a config to the episodes of its sweep, in the order in which they are played."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from actors.endings import BadInput
from actors.model.settings import Endpoint, ModelSettings
from arena.config import Config, config_from
from arena.runs.folders import slug

MOST_EPISODES = 10_000


@attrs.frozen(kw_only=True)
class Cell:
    """One episode of a sweep."""

    name: str  # of its folder. It stays the same when models, maps or seeds are added.
    label: str
    map: str | None
    seed: int | None
    config: Config
    # Cells of one sort differ only in their seed, so a worker can play all of them or none.
    sort: tuple[int, str | None]

    @property
    def may_cost(self) -> bool:
        model = self.config.model
        endpoint = Endpoint(model, "", model.base_url or "")
        paid = bool(model.prices) or endpoint.openrouter or not endpoint.loopback
        return model.api != "scripted" and paid


@attrs.frozen
class _Layout:
    game: Any  # the plug-in's settings
    words: tuple[str, ...]


def cells_of(config: Config) -> list[Cell]:
    """Every model plays a few layouts before any plays the next few.

    So a sweep that stops early leaves whole pairs to compare, and workers that start together
    are not all waiting for the reference games of one new layout.
    """
    sweep = config.sweep
    models = sweep.models or (config.model,)
    size = len(models) * len(sweep.maps or [0]) * len(sweep.seeds or [0])
    if size > MOST_EPISODES:
        raise BadInput(f"This sweep has {size:,} episodes. The most is {MOST_EPISODES:,}.")
    for index, model in enumerate(models):
        if (first := models.index(model)) < index:
            raise BadInput(f"sweep.models.{index} is the same as sweep.models.{first}.")
    if config.run.max_cost_usd == math.inf:  # under the sweep's cap, a cost must still be known
        config = attrs.evolve(config, run=attrs.evolve(config.run, max_cost_usd=sweep.max_cost_usd))
    layouts = list(_layouts(config))
    return [
        _cell(config, models, index, layout)
        for start in range(0, len(layouts), sweep.workers)
        for index in range(len(models))
        for layout in layouts[start : start + sweep.workers]
    ]


def _layouts(config: Config) -> Iterator[_Layout]:
    """A game that has no seed is played once for each, and so is a seed that is listed again."""
    sweep, game = config.sweep, config.tables()["game"]
    settings = attrs.fields_dict(config.plugin.settings)
    if sweep.maps and "map" not in settings:
        raise BadInput(f'The game "{config.kind}" has no maps. Remove sweep.maps.')
    seen = Counter[tuple[str, ...]]()
    for seed, name in itertools.product(sweep.seeds or [None], sweep.maps or [None]):
        chosen = {
            k: v for k, v in (("map", name), ("seed", seed)) if v is not None and k in settings
        }
        try:
            layout = config_from({"game": game | chosen}).game
        except BadInput as error:
            raise BadInput(f"In sweep.maps or sweep.seeds: {error}") from None
        words = (
            *([str(layout.map)] if "map" in settings else []),
            *([f"seed {layout.seed}"] if "seed" in settings else []),
        )
        seen[words] += 1
        yield _Layout(layout, (*words, f"game {seen[words]}") if seen[words] > 1 else words)


def _cell(config: Config, models: Sequence[ModelSettings], index: int, layout: _Layout) -> Cell:
    model = models[index]
    shared = sum(other.id == model.id for other in models) > 1
    name = getattr(layout.game, "map", None)
    name = None if name is None else str(name)
    return Cell(
        name="-".join([str(index), slug(str(model.id))[-24:], *map(slug, layout.words)]),
        label=", ".join([f"{model.id} [{index}]" if shared else str(model.id), *layout.words]),
        map=name,
        seed=getattr(layout.game, "seed", None),
        config=attrs.evolve(config, model=model, game=layout.game),
        sort=(index, name),
    )
