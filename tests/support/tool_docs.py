"""Writes the reference in docs/tools.md from the tools' declarations.

python -m tests.support.tool_docs
"""

from pathlib import Path

from tools.crusader import kit
from tools.crusader.facts.names import KINDS
from tools.declaration import declare
from tools.notes import PLAYBOOK_TOOLS

PAGE = Path(__file__).parents[2] / "docs" / "tools.md"
MARK = "<!-- The rest is generated: python -m tests.support.tool_docs -->\n"


def updated(page):
    sections = [section(declare(tool)) for tool in (*kit.TOOLS, *PLAYBOOK_TOOLS)]
    buildings = f"## Building names\n\n{', '.join(KINDS)}.\n"
    return "\n".join([page.partition(MARK)[0] + MARK, *sections, buildings])


def section(schema):
    text = f"### `{schema.name}`\n\n{schema.description}\n"
    if table := list(rows(schema.parameters)):
        text += "\n".join(
            ["", "| Parameter | Takes | Default | Notes |", "|---|---|---|---|", *table, ""]
        )
    return text


def rows(schema, prefix=""):
    for name, field in schema["properties"].items():
        default = (
            "required" if name in schema["required"] else str(field.get("default", "")).lower()
        )
        yield f"| `{prefix}{name}` | {takes(field)} | {default} | {field.get('description', '')} |"
        if "properties" in field:
            yield from rows(field, f"{prefix}{name}.")
        elif "items" in field:
            yield from rows(field["items"], f"{prefix}{name}[].")


def takes(field):
    if field.get("enum") == list(KINDS):
        return "a [building name](#building-names)"
    if "enum" in field:
        return ", ".join(f"`{choice}`" for choice in field["enum"])
    limits = [f"{name} {value}" for name, value in field.items() if name.startswith(("min", "max"))]
    return ", ".join([field["type"], *limits])


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
