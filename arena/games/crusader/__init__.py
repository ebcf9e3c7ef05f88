"""Stronghold Crusader: Definitive Edition, the user's own copy, on Windows or under Proton."""
