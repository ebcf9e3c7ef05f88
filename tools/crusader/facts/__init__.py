"""What is true of the game, written once for the tools, the briefing and Town."""
