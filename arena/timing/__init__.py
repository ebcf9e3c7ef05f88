"""Where a run's time goes: measured as it runs, and reported from its record."""
