"""The tools that find sites, build and demolish.

A build_structure call goes from `structure` (the batch) to `order` (which spot) to `placer` (the
click), and comes back as one of `attempts`. `near` chooses its own spots for the same `placer`.
"""
