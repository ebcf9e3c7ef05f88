"""The games that ship with Arena. Each is found by its `arena.games` entry point."""
