"""Working the interface with mouse and keys: the steps that the tools are made of."""
