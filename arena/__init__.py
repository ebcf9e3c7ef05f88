"""Arena: a vision language model plays a real-time game, and leaves a checkable score."""
