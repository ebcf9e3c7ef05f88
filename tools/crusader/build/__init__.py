"""The tools that find sites, build and demolish."""
