"""Words over the map: messages, the goods still owed, and the pause."""

from arena.games.town.art.designs.goods import icon
from arena.games.town.art.hud import symbols
from arena.games.town.art.hud.canvas import BRASS, CRIMSON, INK, PARCHMENT, Canvas
from arena.games.town.scene import Scene
from scorer.goods import Good
from tools.crusader.facts.layout import WIDTH, WORLD_BOTTOM

GOODS = {good.value: good for good in Good}


def draw_notices(canvas: Canvas, scene: Scene) -> None:
    _owed(canvas, [(name, units) for name, units in scene.owed.items() if units])
    for number, message in enumerate(reversed(scene.reading.messages)):
        canvas.label(message, (WIDTH // 2, WORLD_BOTTOM - 36 - 54 * number), 32, CRIMSON)
    if scene.paused:
        # At the top, so that it hides nothing of the town in the final overview.
        canvas.label("Game Paused", (WIDTH // 2, 52), 48)


def _owed(canvas: Canvas, owed: list[tuple[str, int]]) -> None:
    if not owed:
        return
    canvas.plate((12, 12, 136, 40 + 36 * len(owed)), PARCHMENT, BRASS)
    canvas.text("Still to come", (80, 31), 24, CRIMSON)
    for number, (name, units) in enumerate(owed):
        y = 62 + 36 * number
        if name in GOODS:
            canvas.icon((42, y), 0.72, icon, GOODS[name])
        else:
            canvas.icon((42, y), 0.72, symbols.coins)
        canvas.text(str(units), (134, y), 30, INK, "midright")
