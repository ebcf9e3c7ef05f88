"""What a model is told before the game, and asked after it."""
