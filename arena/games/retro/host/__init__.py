"""The libretro host. A core is native code that may crash or hang, so it gets its own process."""
