"""The facts and tools of the castle economy, shared by Town and the retail game."""
