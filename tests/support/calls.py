"""Tool calls such as a careless model makes, invented from the tools' schemas."""

from tests.support.mutating import MISSING, places_in, with_value
from tools.crusader import kit
from tools.declaration import declare

SCHEMAS = [declare(tool) for tool in kit.TOOLS]
WORDS = (*"abcehmpquz19=", "Escape", "ArrowUp", "mill", " ", "İ", "{0}")
ACCENTS = "a" + "\u0301" * 4000 + "\u0316" * 4000  # slow to normalise
# What gets as far as a tool: deeper nesting and NaN are turned into text where a reply is read.
ODD = (
    *(MISSING, None, True, 0, -1, 0.5, 10**400, 1e308, [], ["x"], {}, {"x": None}, [{}] * 1000),
    *("", "x", "\x1b[2J\0", "inf", "NaN", "1e999", '"\\ud800"', "9" * 5000, "wood " * 20_000),
    *("[" * 900 + "]" * 900, "[" * 5000, ACCENTS),
)
PAIRS = (("x", "y"), ("tile_x", "tile_y"))
LONGEST_WAIT = 30


def fitting(schema, chance, reading):
    """Arguments that fit a tool's schema, and that mostly aim where something is."""
    return _invent(schema.parameters, "", chance, reading)


def any_call(chance, reading):
    """One time in three a value is missing or odd, or the whole is not an object."""
    schema = chance.choice(SCHEMAS)
    arguments = fitting(schema, chance, reading)
    if chance.random() < 1 / 3:
        place = chance.choice([(), *places_in(arguments)])
        if place:
            return schema.name, with_value(arguments, place, chance.choice(ODD))
        return schema.name, chance.choice(["", "[1", {"": 1}, {"TILE X": 1}, {"x" * 5000: None}])
    return schema.name, arguments


def _invent(schema, name, chance, reading):
    if "enum" in schema:
        return chance.choice(schema["enum"])
    match schema["type"]:
        case "object":
            return _object(schema, chance, reading)
        case "array":
            count = chance.choice([1, 2, 3, schema["maxItems"]])
            return [_invent(schema["items"], name, chance, reading) for _ in range(count)]
        case "boolean":
            return chance.random() < 0.3
        case "string":
            return chance.choice(WORDS)
    low, high = schema["minimum"], LONGEST_WAIT if name == "seconds" else schema.get("maximum", 9)
    if chance.random() < 0.1:
        return chance.choice([low, high])
    if high > 1280:  # a pixel: on the bottom bar, or anywhere in the screenshot
        across = name.lower().endswith("x")
        low, high = chance.choice([(530, 1050), (0, 1279)] if across else [(480, 719), (0, 719)])
    return chance.uniform(low, high) if schema["type"] == "number" else chance.randint(low, high)


def _object(schema, chance, reading):
    skipped = chance.choice([*PAIRS * 5, ()])
    found = {
        key: _invent(field, key, chance, reading)
        for key, field in schema["properties"].items()
        if key in schema["required"] or (key not in skipped and chance.random() < 0.95)
    }
    if "tile_x" in found and chance.random() < 0.85:
        reach, building = chance.choice([0, 1, 8, 30, 120]), chance.choice(reading.structures)
        x, y = (max(1, at + chance.randint(-reach, reach)) for at in building.corner)
        found |= {"tile_x": x, "tile_y": y}
    return found
