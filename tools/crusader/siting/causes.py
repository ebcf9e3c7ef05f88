"""Why a spot, or every spot beside a landmark, will not do, in terms that a player can act on."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.tiles import Cover, Ground
from tools.crusader.siting import search
from tools.crusader.siting.faults import Fault
from tools.crusader.siting.lots import Lot, beside
from tools.crusader.siting.plot import Estate, Plot
from tools.crusader.siting.tidiness import untidiness

_UNBUILDABLE = {
    Ground.VOID: "the map's edge",
    Ground.YARD: "the keep's yard",
    Ground.SLOPE: "uneven ground",
    Ground.CLIFF: "cliff",
    Ground.WATER: "water",
}


def obstacles(estate: Estate, lot: Lot) -> list[str]:
    """What the map shows under a footprint."""
    under = estate.tiles.crop(lot.area)
    found = [
        f"{other.kind.name} at ({other.middle.x}, {other.middle.y})"
        for other in estate.lots
        if lot.gap(other) < 0
    ]
    found += [cover.name.lower() for cover in Cover if cover and (under.cover == cover).any()]
    found += [name for ground, name in _UNBUILDABLE.items() if (under.ground == ground).any()]
    if under.ground.size < lot.kind.side**2 and _UNBUILDABLE[Ground.VOID] not in found:
        found.append(_UNBUILDABLE[Ground.VOID])
    return found or (["a structure"] if under.structure.any() else [])


def ruled_out(estate: Estate, kind: Kind, anchors: Sequence[Lot]) -> list[str]:
    """The rules that cost the empty spots beside the anchors, the costliest first."""
    plot = Plot(estate, kind, beside(anchors, kind, search.reach_from(anchors[0], kind)))
    searched = np.zeros(plot.tiles.ground.shape, np.bool_)
    searched[plot.tiles.window(plot.corners)] = True
    spare = search.spare_ground(plot)
    causes = Counter(
        plot.refusal(lot)
        or (None if spare[plot.tiles.index(lot.corner)] else "farmland_or_deposit")
        or untidiness(plot, lot)
        or plot.access(lot)
        for lot in plot.lots(searched)
    )
    rules = [cause for cause, _ in causes.most_common() if cause and cause is not Fault.BLOCKED]
    return rules or [Fault.BLOCKED]
