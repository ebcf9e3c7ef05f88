"""The retail game's military buttons, on the Castle tab. Nothing may be built by any of them."""

MILITARY = {
    "Stairs": (847, 976),
    "Low wall": (914, 967),
    "Wall": (1003, 973),
    "Crenelated wall": (1098, 972),
    "Barracks": (1186, 975),
    "Mercenary post": (1276, 956),
    "Towers": (1424, 949),
    "Defences": (1477, 949),
    "Gates": (1424, 1005),
}
