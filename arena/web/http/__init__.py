"""The server: where it listens, whom it lets in, and its routes."""
