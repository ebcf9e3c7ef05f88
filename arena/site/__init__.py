"""The static site: leaderboards, and a page for each game."""
