"""Where a building should go: the rules that keep a town working, and the search for a spot."""
