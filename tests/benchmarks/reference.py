"""How strong and how reliable `reference` is, over many layouts of each map.

Options: --maps oasis desert, and --seeds 20 for how many, counted from the benchmark's seed.
"""

import argparse
import statistics
from typing import NamedTuple

import trio

from actors.endings import Cause
from arena.players import SCRIPTS
from scorer.reading import Reading
from scorer.score import CRUSADER_BENCH_ANCHORS
from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import FIGURES, print_table
from tests.support.scripted_game import aim, play
from tests.support.seat import seated, town
from tools.crusader.facts.maps import MAPS


class Result(NamedTuple):
    finished: bool
    end: Reading
    hits: int
    placements: int


async def game(script, name, seed):
    async with seated(town(map=name, seed=seed)) as seat:
        ending = await play(seat, SCRIPTS[script]())
        end = (await seat.device.read()).reading
        return Result(ending.cause is Cause.GAME_TIME, end, *aim(seat))


def spread(values, form):
    return " / ".join(format(f(values), form) for f in (min, statistics.median, max))


def rows(name, seeds):
    ours, luck = [], []
    for seed in seeds:
        ours.append(trio.run(game, "reference", name, seed))
        luck.append(trio.run(game, "random", name, seed))
    weakest = min(zip(seeds, ours, strict=True), key=lambda pair: pair[1].end.net_worth)
    yield "the seed of its poorest game", weakest[0], ""
    person, worths = CRUSADER_BENCH_ANCHORS[name], [result.end.net_worth for result in ours]
    persons_gain = person.reference_net_worth - person.idle_net_worth
    gains = [(worth - person.idle_net_worth) / persons_gain for worth in worths]
    yield "games played out, with random's", sum(r.finished for r in ours + luck), 2 * len(seeds)
    yield "net worth: least / median / most", spread(worths, ",.0f"), ""
    yield "random's", spread([result.end.net_worth for result in luck], ",.0f"), "far below"
    yield "gain, over the person's", spread(gains, ".1f"), "0.6"
    yield "people", spread([result.end.population for result in ours], ".0f"), 150
    yield "popularity", spread([result.end.popularity for result in ours], ".0f"), 90
    yield (
        "placed on the tile asked for",
        spread([r.hits / r.placements for r in ours], ".1%"),
        "95%",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--maps", nargs="+", choices=MAPS, default=list(MAPS))
    parser.add_argument("--seeds", type=int, default=20, help="how many")
    options = parser.parse_args()
    with shared_inputs() as inputs:
        seeds = range(inputs.seed, inputs.seed + options.seeds)
        for name in options.maps:
            print_table((name.capitalize(), *FIGURES[1:]), rows(name, seeds))


if __name__ == "__main__":
    main()
