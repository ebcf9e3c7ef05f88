"""The world: the ground, and all that stands or walks on it."""
