"""Values and arithmetic: goods, readings, net worth, the score. No input or output."""
