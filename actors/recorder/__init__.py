"""The recorder actor: screenshots for the model, and the video."""
