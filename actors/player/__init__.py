"""The player: the turn loop and the turn rules."""
