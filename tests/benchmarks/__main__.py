"""Arena's benchmarks. Each part prints Markdown tables, and its docstring gives its method.

Run them on a quiet machine: all parts, or those named. Options after `--` go to the part.
"""

import argparse
import ast
import importlib.util
import os
import sys
from pathlib import Path

from tests.benchmarks.inputs import shared_inputs
from tests.benchmarks.measuring import Child

PARTS = (
    *("commands", "calls", "town", "drawing", "tools", "reference", "kills"),
    *("loop", "loop.long_runs", "crusader", "sweep", "bundle", "serve", "retro"),
)


def summary(part):
    """The first line of its docstring, read without importing all that the part needs."""
    source = Path(importlib.util.find_spec(f"{__package__}.{part}").origin or "")
    if not source.is_file():
        source = Path(importlib.util.find_spec(f"{__package__}.{part}.__main__").origin)
    return ast.get_docstring(ast.parse(source.read_bytes())).splitlines()[0]


def run(part, options):
    """In a process of its own, so that no part meets the caches or the memory of another."""
    print(f"## {part}\n", flush=True)
    child = Child([sys.executable, "-m", f"{__package__}.{part}", *options]).wait(expected=None)
    passed = child.process.returncode == 0
    print(f"`{part}` {'took' if passed else 'FAILED after'} {child.seconds:.0f} s.\n", flush=True)
    return passed


def main():
    words = sys.argv[1:]
    ours = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="NAME")
    parser.add_argument("--list", action="store_true", help="say what each part measures")
    parser.add_argument("--seed", type=int, help="default: a new one")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the games, for this code and seed"
    )
    options = parser.parse_args(words[:ours])
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}. The parts: {', '.join(PARTS)}")
    if options.list:
        print(*(f"{part:16}{summary(part)}" for part in PARTS), sep="\n")
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `arena` does: the pool would only spin
    with shared_inputs(options.seed, options.keep):
        passed = [run(part, words[ours + 1 :]) for part in options.parts or PARTS]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
