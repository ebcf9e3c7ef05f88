"""Town as a player meets it: mouse and keys in, readings and scenes out.

`mouse` and `keyboard` turn an input into one of the `orders`. `town` holds the order for as long
as the retail game would take over it, then lets it change the `screen` or the economy.
"""

from arena.games.town.interface.town import Town

__all__ = ["Town"]
