"""A game for browsers, HTTP clients and MCP.

`http`, `mcp` and `page` are the ways in. Each is a thin layer over one `host.Host`, which joins
`play`, all that moves the game, to `stream`, all that shows it.
"""
