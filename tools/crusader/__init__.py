"""The facts and tools of the castle economy, shared by Town and the retail game.

Start at `kit`, which lists the tools. They are in `look`, `build`, `economy` and `camera`. A tool
finds what it was aimed at with `targets`, judges a spot with `siting`, and clicks with `hands`.
"""
