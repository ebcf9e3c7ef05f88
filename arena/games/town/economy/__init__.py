"""Town's economy: a deterministic, event-driven simulation with no screen and no clock."""

from arena.games.town.economy.economy import Economy
from arena.games.town.economy.values import OnScreen, Refusal, Start

__all__ = ["Economy", "OnScreen", "Refusal", "Start"]
