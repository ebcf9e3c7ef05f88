"""The model actor: wire formats, retries, cost and the conversation."""
