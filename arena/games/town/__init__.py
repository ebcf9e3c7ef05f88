"""Town: an open economy game with the rules, screen layout and hotkeys of Crusader."""
