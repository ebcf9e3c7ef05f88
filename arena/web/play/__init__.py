"""What moves the game: queued calls, a person's input, and saves."""
