"""The player that sets the 100 of Town's scale.

It lives on the margin between wheat and bread, which fear multiplies twice, at the mill and at the
bakery, and it takes whatever wood, iron and stone lie near enough to pay. Ale and food buy back the
popularity that fear costs. `ventures` says what pays, `builder` what to build next, `surveyor`
where, and `steward` what to trade and to tax.
"""

from arena.players.reference.script import Reference

__all__ = ["Reference"]
