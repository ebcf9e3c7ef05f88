"""The running episode: trio tasks that share nothing but memory channels."""
