"""A stand-in for the retail game: Town, behind that game's menus and in its memory layout.

Its addresses, offsets and menu positions are written out here a second time, on purpose: nothing
in this folder imports them from `arena.games.crusader`, so a slip on either side shows.

`game` is the whole stand-in but for a window. `window` runs it as a process in real time, and
`desktop` runs it inside a test, on the mock clock.
"""
