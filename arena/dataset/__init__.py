"""Runs as a dataset that anyone can load, check and cite."""
