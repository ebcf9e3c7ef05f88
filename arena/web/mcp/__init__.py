"""The game as an MCP server, and the three ways to reach that."""
