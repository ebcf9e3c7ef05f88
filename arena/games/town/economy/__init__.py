"""Town's economy: a deterministic, event-driven simulation with no screen and no clock.

`economy` is its face. Behind that, `town` is the state, made of `parts`, `stores`, `roads`, `wilds`
and the `register`. The rules are functions that change it: `construction`, `treasury`, `people`,
`popularity`, and `labour`, which has each worker carry out the `steps` planned in `trades`.
`views`, `figures` and `digest` only look.
"""

from arena.games.town.economy.economy import Economy
from arena.games.town.economy.values import OnScreen, Refusal, Start

__all__ = ["Economy", "OnScreen", "Refusal", "Start"]
