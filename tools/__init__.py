"""What a model can do, and the controls that it does it through."""
