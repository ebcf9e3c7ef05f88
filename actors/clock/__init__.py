"""The clock actor: game time, input and the pause."""
