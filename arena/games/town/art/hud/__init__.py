"""The interface: the bar along the bottom, and the notices over the map."""
