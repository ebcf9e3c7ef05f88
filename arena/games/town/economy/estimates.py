"""The figures that had to be estimated. `estimates.toml` says what each one means."""

import tomllib
from collections.abc import Mapping
from importlib import resources

import attrs
import cattrs

from scorer.goods import Good


@attrs.frozen
class Walking:
    brisk: int
    steady: int
    slow: int


@attrs.frozen
class Land:
    felling: int
    sawing: int
    loads_per_tree: int
    stalking: int
    butchering: int
    herd_recovers: int
    cutting_stone: int
    quarry_pile: int
    loading_ox: int
    ox_reach: int
    digging_iron: int
    mine_heap: int
    drawing_pitch: int
    raising_cow: int
    making_cheese: int


@attrs.frozen
class FieldWork:
    sowing: int
    reaping: int
    loads: int


@attrs.frozen
class Season:
    """Ticks from sowing."""

    ripe: int
    spoiled: int


@attrs.frozen
class Services:
    spare_ale: int
    blessing: int
    blessed_at_once: int
    blessing_lasts: int
    priest_choices: int


@attrs.frozen
class Estimates:
    start_popularity: int
    package_ticks: int
    instalment_ticks: int
    work_spread: int
    retry_ticks: int
    arrival_steps: tuple[tuple[int, int], ...]
    walking: Walking
    land: Land
    crops: Mapping[Good, FieldWork]
    orchard: Season
    crafts: Mapping[Good, int]
    services: Services


ESTIMATES = cattrs.Converter(forbid_extra_keys=True).structure(
    tomllib.loads(resources.files(__package__).joinpath("estimates.toml").read_text("utf-8")),
    Estimates,
)
