"""The tools that look and wait, and what an observation holds."""
