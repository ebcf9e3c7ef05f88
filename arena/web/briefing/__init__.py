"""What an outside player is told, and the words for it in each language."""
