"""What the model is sent: the conversation, how large it is, and how it is shortened."""
