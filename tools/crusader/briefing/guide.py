"""The construction menu and the panels, in words and in a screenshot's pixels."""

from tools.crusader.briefing.buildings import in_tray
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Point, Tray
from tools.crusader.targets.target import to_screenshot


def text_guide() -> str:
    pages = layout.TABS | layout.SUBPAGES
    lines = [
        "The construction menu is in the bottom bar. The tools work it for you; by hand, click a "
        "tab, a button, then the land. Each with its pixel (x, y) in a screenshot:"
    ]
    for tray in Tray:
        page = "page of the Town tab" if tray in layout.SUBPAGES else "tab"
        buttons = (f"{kind.name} {at(kind.button.click)}" for kind in in_tray(tray) if kind.button)
        lines.append(f"- {tray} {page} {at(layout.centre(pages[tray]))}: {', '.join(buttons)}")
    lines.append(
        f"The rest of the Castle tab is military, and refused. The X at {at(layout.DEMOLISH)} "
        "demolishes. Clicking a building shows its panel in place of the menu."
    )
    return "\n".join(lines)


def at(point: Point) -> str:
    return "({x}, {y})".format_map(to_screenshot(point))
