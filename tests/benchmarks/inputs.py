"""The seed and the folder that the parts share, so that a large input is made only once."""

import contextlib
import os
import random
import tempfile
from pathlib import Path

import attrs

SEED, FOLDER = "ARENA_BENCHMARK_SEED", "ARENA_BENCHMARK_FOLDER"


@attrs.frozen
class Inputs:
    seed: int
    folder: Path

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def once(self, name, make):
        """The file or folder whose path `make` gave, when this name was first asked for."""
        link = self.folder / name
        return link.resolve() if link.exists() else self.keep(name, make())

    def keep(self, name, path):
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / name).symlink_to(path)
        return Path(path)


@contextlib.contextmanager
def shared_inputs(seed=None, keep=None):
    """Those of the process that started this one, or else new ones."""
    if FOLDER in os.environ:
        yield Inputs(int(os.environ[SEED]), Path(os.environ[FOLDER]))
        return
    seed = random.randrange(1000, 1_000_000) if seed is None else seed
    print(f"Seed {seed}.\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(keep or scratch, f"seed-{seed}").resolve()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ.update({SEED: str(seed), FOLDER: str(folder)})
        os.environ["ARENA_CACHE_DIR"] = str(folder / "cache")
        yield Inputs(seed, folder)
