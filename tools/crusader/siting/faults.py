"""What can be wrong with a spot, in the words of the tools' results."""

import enum

from tools.crusader.facts.ground import Verdict


class Fault(enum.StrEnum):
    # The game itself refuses these...
    BLOCKED = "blocked"
    NEAR_SIGNPOST = "near_signpost"
    WRONG_GROUND = "wrong_ground"
    NOT_ADJACENT = "not_adjacent"
    # ...and allows these, to the town's harm.
    NO_OPEN_SIDE = "no_open_side"
    CLOSES_NEIGHBOUR = "closes_neighbour"
    TOUCHES_STORAGE = "touches_storage"
    BLOCKS_STOCKPILE = "blocks_stockpile"
    NO_ROUTE = "no_route"
    CUTS_ROUTE = "cuts_route"

    @property
    def is_access(self) -> bool:
        return self not in (*BY_VERDICT.values(), Fault.NOT_ADJACENT)


BY_VERDICT = {
    Verdict.BLOCKED: Fault.BLOCKED,
    Verdict.NEAR_SIGNPOST: Fault.NEAR_SIGNPOST,
    Verdict.NOT_FARMLAND: Fault.WRONG_GROUND,
    Verdict.NOT_FERTILE: Fault.WRONG_GROUND,
    Verdict.NO_DEPOSIT: Fault.WRONG_GROUND,
}
