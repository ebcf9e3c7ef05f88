"""Scripts that stand where a model stands."""
