"""A model's reading of a finished game."""
