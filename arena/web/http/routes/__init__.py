"""The routes under /api, in groups."""
