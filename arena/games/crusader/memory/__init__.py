"""Reading the game's memory from outside. Nothing here writes to it or runs code in it."""
