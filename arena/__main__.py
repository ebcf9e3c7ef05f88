import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the current folder first on the path, where a user's own tools.py would
    # shadow our package of that name.
    if Path(sys.path[0]).resolve() == Path.cwd().resolve() != Path(__file__).resolve().parents[1]:
        del sys.path[0]

    from arena.cli import main

    main()
