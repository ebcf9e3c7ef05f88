"""Playing a game by keys alone: press, then wait for the picture to answer and hold still."""
