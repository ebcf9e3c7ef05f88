"""What a call can point at: a pixel or a tile, a landmark, or a building that stands."""
