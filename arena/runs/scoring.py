"""`arena score`: a score with its words and exit code, from a run or from bare figures."""

from pathlib import Path
from typing import Any

import trio

from actors.endings import BadInput
from arena.config import config_from
from arena.record.prose import score_line, verdict_lines
from arena.runs.reading import read_run
from arena.terminal import Exit, exit_for
from scorer.score import CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS, Anchors, Score, score
from tools.fields import nearest

Scored = tuple[Score | None, str, Exit]


def score_of_run(folder: Path) -> Scored:
    _, summary = read_run(folder)
    return summary.score, "\n".join(verdict_lines(summary)), exit_for(summary.ending.outcome)


def score_of_figures(scale: str, map_name: str, seed: int, *figures: int) -> Scored:
    """`figures` are net worth, population and popularity."""
    name = map_name.strip().casefold()
    if name not in CRUSADER_BENCH_ANCHORS:
        raise BadInput(f'--map cannot be "{map_name}". {nearest(name, CRUSADER_BENCH_ANCHORS)}')
    if scale == CRUSADER_BENCH:
        anchors = CRUSADER_BENCH_ANCHORS[name]
    else:
        game = config_from({"game": {"kind": scale, "map": name, "seed": seed}}).make_game()
        anchors = Anchors(**trio.run(game.scale, None).anchors or {})
    earned = score(scale, anchors, *figures)
    return earned, score_line(earned), Exit.DONE


def score_brief(earned: Score | None, text: str) -> dict[str, Any]:
    if earned is None:
        return {"score": None, "parts": None, "scale": None, "reason": text.splitlines()[-1]}
    return {"score": earned.total, "parts": earned.parts, "scale": earned.scale, "reason": None}
