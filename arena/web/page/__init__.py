"""The browser page: its files, and the socket that feeds it."""
