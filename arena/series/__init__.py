"""Several episodes in a row, with or without a playbook."""
