"""What a request costs, what a run has spent, and the cap on that."""
