"""From a copy of the game's fields and buildings to a reading."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arena.games.crusader.memory import engine
from arena.games.crusader.memory.classes import CLASSES, EVENTS, MESSAGE_CHANNELS
from arena.games.crusader.memory.managed import Objects, Values
from arena.games.crusader.memory.space import Unreadable
from scorer.goods import Good
from scorer.reading import Camera, Mode, Panel, Rations, Reading, Staffing, Structure, Tile
from tools.crusader.facts.catalogue import STOCKPILE, kind_of
from tools.crusader.facts.rules import TAXES
from tools.crusader.facts.tiles import GRID

MAIN_VIEW, PANEL_OPEN = 14, 16
NORTH = 1
GOLD = 15  # its number among the goods
_GOODS = {good.number: good for good in Good}
_MODES = {5: Mode.PLACING, 6: Mode.DEMOLISHING}
_WORKSHOPS = (12, 13, 14)
_NOT_BUILT_BY_PLAYER = frozenset({21, 52, 55, 71, 72, 73})  # quarry pile, signpost, fire, doors
_RANGES = {
    "game_time": range(1 << 31),
    "population": range(100_000),
    "housing_cap": range(100_000),
    "popularity": range(101),
    "month": range(12),
    "tax_rate": range(len(TAXES)),
    "rationing": range(len(Rations)),
}


def why_not_in_play(objects: Objects) -> str | None:
    """None only while the user is playing a map of their own. Multiplayer is the caller's test."""
    if any(wanted.needed and wanted.name not in objects for wanted in CLASSES):
        return "no map is loaded"
    mode, state = objects["GameData"]["_app_mode"], objects["PlayState"]
    if mode not in (MAIN_VIEW, PANEL_OPEN) or not objects["Director"]["engineRunning"]:
        return "no map is being played"
    if objects["CrusaderDE.MainViewModel"]["IsMapEditorMode"]:
        return "the map editor is open"
    if state["spectatorMode"] or not 1 <= objects["EditorDirector"]["gameLocalPlayerID"] <= 8:
        return "the user is not a player of this game"
    if state["app_mode"] != mode:
        return "the game is changing its view"
    return None


def reading(objects: Objects, records: NDArray[np.int16]) -> Reading:
    state, controls = objects["PlayState"], objects.get("MainControls", {})
    _check(state)
    own = records[records[:, engine.OWNER] == objects["EditorDirector"]["gameLocalPlayerID"]]
    mode = _MODES.get(controls.get("currentAction", 0), Mode.NONE)
    return Reading(
        map_name=objects["GameData"]["_currentMapName"],
        tick=state["game_time"],
        month=state["month"],
        year=state["year"],
        gold=state["gold"],
        goods=_by_good(state["resources"]),
        owed=_by_good(_owed(objects)),
        population=state["population"],
        housing=state["housing_cap"],
        idle_peasants=state["peasants_available_for_troops"],
        popularity=state["popularity"],
        factors=_factors(state),
        tax_level=state["tax_rate"],
        tax_gold=state["tax_amount"],
        rations=list(Rations)[state["rationing"]],
        foods_eaten=state["food_types_eaten"],
        foods_available=state["food_types_available"],
        efficiency=state["efficiency"] or None,
        troops=sum(state["troop_counts"]),
        structures_map_wide=state["structs_count"],
        structures=_structures(own.tobytes()),
        camera=_camera(objects),
        pointer_tile=_pointer_tile(objects["GameMap"], objects["EditorDirector"]),
        mode=mode,
        placing=controls["currentSubAction"] if mode is Mode.PLACING else None,
        panel=_panel(state),
        messages=_messages(objects),
    )


def gold_owed(objects: Objects) -> int:
    owed = _owed(objects)
    return max(0, owed[GOLD]) if owed else 0


def speed(objects: Objects) -> int | None:
    """Ticks in a real second."""
    seconds = objects["Director"]["engineFrameTime"]
    return round(1 / seconds) if seconds and 0.001 < seconds < 1 else None


def _check(state: Values) -> None:
    for name, allowed in _RANGES.items():
        if state[name] not in allowed:
            raise Unreadable(f"{name} is {state[name]:,}")
    goods, troops = state["resources"], state["troop_counts"]
    if not goods or not troops or min(*troops, *(goods[number] for number in _GOODS)) < 0:
        raise Unreadable("a count of goods or troops is missing or negative")


def _owed(objects: Objects) -> Sequence[int]:
    return objects.get("OnScreenText", {}).get("lastStartingGoodsValues") or ()


def _by_good(counts: Sequence[int]) -> dict[Good, int]:
    return {good: counts[good.number] for good in Good if counts and counts[good.number] > 0}


def _factors(state: Values) -> dict[str, int]:
    factors = {
        "food": state["food_popularity"],
        "tax": state["tax_popularity"],
        "crowding": state["overcrowding_popularity"],
        "fear": state["fearFactor_popularity"],
        "religion": state["religion_popularity"] + state["church_adjustment"],
        "ale": state["inn_coverage_popularity"],
        **{event: state[f"{event}_popularity"] for event in EVENTS},
    }
    return {name: raw for name, raw in factors.items() if raw}


@functools.lru_cache(maxsize=1)  # the table changes far less often than it is read
def _structures(records: bytes) -> tuple[Structure, ...]:
    rows = np.frombuffer(records, np.int16).reshape(-1, engine.MAKING_NEXT + 1).tolist()
    return tuple(_structure(*row) for row in rows if row[engine.TYPE] not in _NOT_BUILT_BY_PLAYER)


@functools.lru_cache(maxsize=engine.MOST_RECORDS)
def _structure(*row: int) -> Structure:
    type_, corner = row[engine.TYPE], Tile(row[engine.X], row[engine.Y])
    kind, workshop = kind_of(type_), type_ in _WORKSHOPS
    stored = row[engine.STORED] if kind and kind.store else 0
    # Nothing is known of the records of other types, and the tools make no use of them.
    if kind and (stored < 0 or not _on_grid(corner)):
        raise Unreadable(f"building {row[engine.ID]} is at {(*corner,)} and holds {stored}")
    return Structure(
        id=row[engine.ID],
        type=type_,
        corner=corner,
        side=row[engine.SIDE],
        stored=stored,
        # An empty pile goes on naming what it last held.
        good=_GOODS.get(row[engine.GOOD]) if kind is STOCKPILE and stored else None,
        making=_GOODS.get(row[engine.MAKING]) if workshop else None,
        making_next=_GOODS.get(row[engine.MAKING_NEXT]) if workshop else None,
    )


def _camera(objects: Objects) -> Camera | None:
    view, zoom = (
        objects["GameMap"],
        objects.get("PerfectPixelWithZoom", {}).get("pixelsPerUnitScale"),
    )
    centre = Tile(view["screenCentreTileX"], view["screenCentreTileY"])
    across, down = view["screenTilesWide"], view["screenTilesHigh"]
    # The tools can turn tiles into pixels only while north is up.
    if view["currentRotation"] != NORTH or not (zoom and 0 < zoom < 100) or min(across, down) < 1:
        return None
    return Camera(centre, across, down, round(zoom, 4)) if _on_grid(centre) else None


def _pointer_tile(view: Values, director: Values) -> Tile | None:
    """The renderer's grid is the map's, mirrored. The camera, known in both, gives the axis."""
    render_x, render_y, _ = view["cachecCentreTileMapVector"]
    axis = view["screenCentreTileX"] + render_y
    mouse = director["mouseTileY"], director["mouseTileX"]
    if view["screenCentreTileY"] + render_x != axis:
        return None
    if not all(at is not None and math.isfinite(at) for at in mouse):
        return None
    tile = Tile(axis - round(mouse[0]), axis - round(mouse[1]))
    return tile if _on_grid(tile) else None


def _on_grid(tile: Tile) -> bool:
    return 0 <= tile.x < GRID and 0 <= tile.y < GRID


def _panel(state: Values) -> Panel | None:
    if state["app_mode"] != PANEL_OPEN or state["in_structure"] <= 0:
        return None
    staffing = Staffing(
        workers=state["workers_have"],
        needed=state["workers_needed"],
        working=bool(state["working"]),
        keep_access=bool(state["got_keep_access"]),
    )
    most_hp = state["building_maxhps_for_repair"]
    return Panel(
        id=state["in_structure"],
        type=state["in_structure_type"],
        staffing=staffing if state["have_building_stats"] else None,
        missing_inputs=bool(state["production_no_resources"]),
        turned_off=bool(state["turned_off"]),
        hp=state["building_hps_for_repair"] if most_hp else None,
        max_hp=most_hp or None,
    )


def _messages(objects: Objects) -> tuple[str, ...]:
    view = objects["CrusaderDE.MainViewModel"]
    texts = [view[f"_OST_{name}_Text"] for name in MESSAGE_CHANNELS if view[f"_OST_{name}_Vis"]]
    if hud := objects.get("CrusaderDE.HUD_Main"):
        texts.append(_refusal(objects["PlayState"], view, hud))
    return tuple(dict.fromkeys(filter(None, map(str.strip, texts))))


def _refusal(state: Values, view: Values, hud: Values) -> str:
    """The hover panel also shows tooltips and keeps old texts. It counts only when all agree."""
    engine_text = state["panel_text_group"], state["panel_text_text"]
    shown = (
        engine_text[0] > 0
        and engine_text == (hud["lastPTBgroup"], hud["lastPTBtext"])
        and hud["OtherVisible"]
        and hud["OtherHighestPri"]
        and not view["_rolloverBuilding_TooltipVis"]
        and hud["OtherString"].strip() == view["_rollOverText"].strip()
    )
    return str(hud["OtherString"]) if shown else ""
