"""Starting, continuing, forking and verifying single runs."""
