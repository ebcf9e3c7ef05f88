"""All that is derived from a journal, by the same code while it is written and later."""
