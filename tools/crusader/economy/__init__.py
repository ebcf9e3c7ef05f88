"""The tools that work a panel: tax, rations, the market and the workshops."""
