"""The means of drawing: colours, flat shapes, lit solids, and their sprites."""
