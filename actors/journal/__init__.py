"""The journal actor, and the record that it writes."""
