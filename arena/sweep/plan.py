"""From a config to the episodes of its sweep, in the order in which they are played."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from actors.endings import BadInput
from actors.model.endpoint import Endpoint
from actors.model.settings import ModelSettings
from arena.config import Config, names_set_by
from arena.runs.folders import slug
from tools.fields import FieldError, parse, plain

MOST_EPISODES = 10_000


@attrs.frozen(kw_only=True)
class Cell:
    """One episode of a sweep."""

    name: str  # of its folder. It stays the same when models, maps or seeds are added.
    label: str
    map: str | None
    seed: int | None
    model_number: int  # in sweep.models
    config: Config

    @property
    def family(self) -> tuple[int, str | None]:
        """Cells of one family differ only in their seed, so a worker can play all or none."""
        return self.model_number, self.map

    @property
    def may_cost(self) -> bool:
        model = self.config.model
        endpoint = Endpoint(model, "", model.base_url or "")
        paid = bool(model.prices) or endpoint.openrouter or not endpoint.loopback
        return model.api != "scripted" and paid


@attrs.frozen
class _Layout:
    """One map with one seed."""

    game: Any  # the plug-in's settings
    words: tuple[str, ...]  # that tell it from the others


def cells_of(config: Config) -> list[Cell]:
    """Every model plays a few layouts before any plays the next few.

    So a sweep that stops early leaves whole pairs to compare, and workers that start together
    are not all waiting for the reference games of one new layout.
    """
    sweep = config.sweep
    models = sweep.models or (config.model,)
    size = math.prod(len(axis) for axis in (models, sweep.maps, sweep.seeds) if axis)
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


def overruled(config: Config, overrides: Sequence[str]) -> Iterator[str]:
    """A warning for each `--set` that a list of [sweep] takes the place of."""
    names = names_set_by(overrides)
    lists = {"game.map": "maps", "game.seed": "seeds"}
    # Once --set has reached into the models, the first of them may be a copy of [model].
    if not any(name.startswith("sweep.models.") for name in names):
        lists |= {name: "models" for name in names if name.startswith("model.")}
    for name in sorted(names & lists.keys()):
        if getattr(config.sweep, lists[name]):
            yield f"--set {name} changes nothing here: this sweep plays sweep.{lists[name]}."


def _layouts(config: Config) -> Iterator[_Layout]:
    """A game that has no seed is played once for each, and so is a seed that is listed again."""
    sweep, game = config.sweep, plain(config.game)
    settings = attrs.fields_dict(config.plugin.settings)
    if sweep.maps and "map" not in settings:
        raise BadInput(f'The game "{config.kind}" has no maps. Remove sweep.maps.')
    seen = Counter[tuple[str, ...]]()
    for seed, name in itertools.product(sweep.seeds or [None], sweep.maps or [None]):
        wanted = {"map": name, "seed": seed}
        chosen = {key: wanted[key] for key in wanted.keys() & settings if wanted[key] is not None}
        try:
            layout = parse(config.plugin.settings, game | chosen, "game")
        except FieldError as error:
            raise BadInput(f"In sweep.maps or sweep.seeds: {error}") from None
        words: tuple[str, ...] = (str(layout.map),) if "map" in settings else ()
        if "seed" in settings:
            words += (f"seed {layout.seed}",)
        seen[words] += 1
        yield _Layout(layout, (*words, f"game {seen[words]}") if seen[words] > 1 else words)


def _cell(config: Config, models: Sequence[ModelSettings], index: int, layout: _Layout) -> Cell:
    model = models[index]
    shared = sum(other.id == model.id for other in models) > 1
    map_name = getattr(layout.game, "map", None)
    return Cell(
        name="-".join([str(index), slug(str(model.id))[-24:], *map(slug, layout.words)]),
        label=", ".join([f"{model.id} [{index}]" if shared else str(model.id), *layout.words]),
        map=None if map_name is None else str(map_name),
        seed=getattr(layout.game, "seed", None),
        model_number=index,
        config=attrs.evolve(config, model=model, game=layout.game),
    )
