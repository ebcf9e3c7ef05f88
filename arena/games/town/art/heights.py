"""How far each building's picture rises above its footprint, in pixels at zoom 1, 1920 wide."""

from collections.abc import Mapping

from tools.crusader import catalogue as kinds
from tools.crusader.catalogue import Kind

HEIGHT_PX: Mapping[Kind, int] = dict.fromkeys((*kinds.MENU, kinds.SIGNPOST), 40) | {kinds.KEEP: 150}
