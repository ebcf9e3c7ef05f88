"""Emulated games: any libretro core and content, played by keys."""
