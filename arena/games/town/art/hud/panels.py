"""The panel of a selected building, which takes the place of the construction menu."""

from arena.games.town.art.designs.goods import icon
from arena.games.town.art.hud import symbols
from arena.games.town.art.hud.canvas import (
    BRASS,
    BUTTON,
    CHOSEN,
    CRIMSON,
    FAINT_INK,
    GREEN_INK,
    INK,
    PARCHMENT,
    Canvas,
    box_round,
)
from arena.games.town.art.pen.palette import Colour
from arena.games.town.scene import Scene
from scorer.goods import FOODS, LOT, Good, Store, sale_size
from scorer.reading import RAW_PER_POINT, Panel, Reading
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Point, Stall
from tools.crusader.facts.rules import TAXES

SHEET = (799, 893, 772, 184)
LEFT = 816  # where the title and the lines under it begin
STALL_SIGNS = {Stall.FOOD: Good.BREAD, Stall.RAW: Good.WOOD, Stall.WEAPONS: Good.SWORDS}


def name_of(good: Good) -> str:
    return good.name.replace("_", " ").capitalize()


def draw_panel(canvas: Canvas, scene: Scene, panel: Panel) -> None:
    reading = scene.reading
    record = next((found for found in reading.structures if found.id == panel.id), None)
    kind = kinds.kind_of(panel.type, record.side if record else 0)
    canvas.plate(SHEET, PARCHMENT, BRASS)
    if kind is None:
        return
    canvas.text(kind.name, (LEFT, 917), 36, CRIMSON, "midleft")
    if kind is kinds.KEEP:
        _keep(canvas, reading)
    elif kind is kinds.GRANARY:
        _granary(canvas, reading)
    elif kind is kinds.MARKETPLACE:
        _market(canvas, scene)
    elif kind.store:
        _store(canvas, reading, kind.store)
    else:
        _workplace(canvas, kind, panel)
        _products(canvas, kind, (record.making_next or record.making) if record else None)


def _ware(canvas: Canvas, at: Point, good: Good, words: str, fill: Colour = BUTTON) -> None:
    x, y = at
    canvas.plate(box_round(at, 68, 84), fill)
    canvas.icon((x, y - 12), 1.15, icon, good)
    name_size = 20 if len(words) < 8 else 17
    canvas.text(words, (x, y + 26), 28 if words.isdigit() else name_size)


def _keep(canvas: Canvas, reading: Reading) -> None:
    for number, (factor, raw) in enumerate(list(reading.factors.items())[:6]):
        points, y = int(raw / RAW_PER_POINT), 946 + 22 * number
        canvas.text(factor.capitalize(), (LEFT, y), 24, INK, "midleft")
        colour = GREEN_INK if points > 0 else CRIMSON if points else FAINT_INK
        canvas.text(f"{points:+}" if points else "0", (970, y), 24, colour, "midright")
    (left, y), (right, _) = layout.TAX_DOWN, layout.TAX_UP
    middle, pitch = (left + right) // 2, (right - left - 80) // len(TAXES)
    canvas.text(TAXES[reading.tax_level].label, (middle, y - 46), 34)
    for level in range(len(TAXES)):
        notch = left + 46 + level * pitch, y - 14, pitch - 4, 28
        canvas.plate(notch, CRIMSON if level == reading.tax_level else BUTTON)
    for at, way in ((layout.TAX_DOWN, -1), (layout.TAX_UP, 1)):
        canvas.plate(box_round(at, 56, 56), BUTTON)
        canvas.icon(at, 1, symbols.arrow, way, CRIMSON)
    canvas.text(f"{reading.tax_gold} gold a month", (middle, y + 48), 28)


def _granary(canvas: Canvas, reading: Reading) -> None:
    for number, good in enumerate(FOODS):
        _ware(canvas, (850 + 76 * number, 1000), good, str(reading.stock(good)))
    canvas.text("Rations", (1302, 1008), 26, FAINT_INK)
    for rations, at in layout.RATIONS.items():
        canvas.plate(box_round(at, 88, 42), CHOSEN if rations is reading.rations else BUTTON)
        canvas.text(rations.capitalize(), at, 27)


def _market(canvas: Canvas, scene: Scene) -> None:
    reading = scene.reading
    if scene.ware:
        _trade(canvas, scene.ware, reading.stock(scene.ware))
    elif scene.stall:
        for good, (stall, (x, y)) in layout.WARES.items():
            if stall is scene.stall:
                _ware(canvas, (x, y), good, name_of(good).split()[0])
                canvas.text(str(reading.stock(good)), (x, y + 60), 26)
    else:
        for stall, (x, y) in layout.STALLS.items():
            canvas.plate(box_round((x, y), 106, 96), BUTTON)
            canvas.icon((x, y - 13), 1.35, icon, STALL_SIGNS[stall])
            canvas.text(stall, (x, y + 30), 26)


def _trade(canvas: Canvas, good: Good, stock: int) -> None:
    canvas.icon((866, 990), 2, icon, good)
    canvas.text(name_of(good), (930, 976), 32, INK, "midleft")
    canvas.text(f"{stock} in store", (930, 1008), 28, FAINT_INK, "midleft")
    deals = (layout.BUY, "Buy", LOT, good.buy), (layout.SELL, "Sell", sale_size(stock), good.sell)
    for (x, y), verb, units, price in deals:
        canvas.plate(box_round((x, y), 150, 54), CHOSEN)
        canvas.text(f"{verb} {units}", (x, y), 32)
        canvas.icon((x + 108, y), 0.8, symbols.coins)
        canvas.text(f"{units * price} gold", (x + 134, y), 30, INK, "midleft")


def _store(canvas: Canvas, reading: Reading, store: Store) -> None:
    for number, good in enumerate(good for good in Good if good.store is store):
        _ware(canvas, (880 + 86 * number, 1000), good, str(reading.stock(good)))


def _workplace(canvas: Canvas, kind: Kind, panel: Panel) -> None:
    canvas.building(kind, (LEFT, 940, 160, 126))
    lines: list[tuple[str, Colour]] = []
    if kind is kinds.HOVEL:
        lines.append((f"Houses {kinds.HOVEL_HOUSING} people", INK))
    if staffing := panel.staffing:
        lines.append((f"Workers: {staffing.workers} of {staffing.needed}", INK))
        lines.append(("Working", GREEN_INK) if staffing.working else ("Not working", FAINT_INK))
        if not staffing.keep_access:
            lines.append(("No access to keep", CRIMSON))
    if panel.missing_inputs:
        lines.append(("Waiting for materials", CRIMSON))
    for number, (words, colour) in enumerate(lines):
        canvas.text(words, (1000, 956 + 30 * number), 27, colour, "midleft")


def _products(canvas: Canvas, kind: Kind, chosen: Good | None) -> None:
    if kind.products:
        canvas.text("Makes", (layout.PRODUCTS[0][0] - 32, 938), 26, FAINT_INK, "midleft")
    for good, at in zip(kind.products, layout.PRODUCTS, strict=False):
        fill = CHOSEN if good is chosen and len(kind.products) > 1 else BUTTON
        _ware(canvas, at, good, name_of(good).split()[0], fill)
