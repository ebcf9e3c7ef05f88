"""A game for browsers, HTTP clients and MCP. `host` is the game; `app` is its addresses."""
