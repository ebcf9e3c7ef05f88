"""What a task is called in a report or a trace."""

import trio


def name_of(task: trio.lowlevel.Task) -> str:
    """Trio names a task after its function unless told otherwise, with the module in front."""
    nursery = task.parent_nursery
    if nursery is None or nursery.parent_task.parent_nursery is None:  # started by trio itself
        return "trio" if task.name.startswith("<") else "main"
    return task.name.rpartition(".")[2].strip("_")
