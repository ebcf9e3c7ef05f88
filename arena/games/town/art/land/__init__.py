"""The world: the ground, and all that stands or walks on it.

`terrain` paints the ground with `dabs`, at the `marks` planned for the map. `world` puts the
`buildings`, `scenery` and `figures` on a `stage`, and draws that over it.
"""
