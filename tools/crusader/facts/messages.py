"""The game's refusals, word for word. Town shows them; the tools recognise them."""

from scorer.goods import Store
from tools.crusader.facts.catalogue import Needs
from tools.crusader.facts.ground import Verdict

SHOWN_MS = 7000

NOT_ADJACENT = {store: f"Needs to be placed adjacent to the {store}." for store in Store}
# A blocked footprint is refused without a word.
BY_VERDICT = {
    Verdict.NEAR_SIGNPOST: "Too close to signpost to build.",
    Verdict.NOT_FARMLAND: "Farms must be placed on an oasis.",
    Verdict.NOT_FERTILE: "This land is not fertile enough.",
}
# Only the mine's wording is known from the retail game, so match these by `OFF_DEPOSIT`.
OFF_DEPOSIT = "must be built on"
NO_DEPOSIT = {
    Needs.IRON: "Iron mine must be built on Iron ore.",
    Needs.STONE: "Quarry must be built on stone.",
    Needs.OIL: "Pitch rig must be built on oil.",
}
WOOD_NEEDED = "Wood needed"
GOLD_NEEDED = "Gold needed"
ARMORY_FULL = "No space in the armory."
