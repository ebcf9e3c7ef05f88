"""The tools that move the view, and raw input."""
