"""The retail game's C# objects, filled from Town."""

import collections
import itertools

from scorer.reading import Mode, Rations
from tests.standin.runtime import Class

FACTORS = (
    "food foodsEaten rationing tax overcrowding fearFactor religion "
    "fairs plague wolves bandits fire marriage jester upcoming_total"
)
CHANNELS = ("Keep_Message", "Message_Bar", "Feedback_1")
ROOTS = {
    "GameData": {"object": "_lastGameState", "i32": "_app_mode", "string": "_currentMapName"},
    "Director": {"bool": "engineRunning multiplayerGame paused", "f64": "engineFrameTime"},
    "EditorDirector": {"i32": "gameLocalPlayerID", "f32": "mouseTileX mouseTileY"},
    "GameMap": {
        "grid": "gameMap",
        "i32": "screenCentreTileX screenCentreTileY screenTilesWide screenTilesHigh",
        "vector": "cachecCentreTileMapVector",
        "enum": "currentRotation",
    },
    "PerfectPixelWithZoom": {"f32": "pixelsPerUnitScale"},
    "MainControls": {"i32": "currentAction currentSubAction"},
    "OnScreenText": {"array": "lastStartingGoodsValues"},
    "CrusaderDE.MainViewModel": {
        "bool": "IsMapEditorMode " + " ".join(f"_OST_{name}_Vis" for name in CHANNELS),
        "string": " ".join(f"_OST_{name}_Text" for name in CHANNELS),
        "object": "HUDmain",
    },
}
VIEW_STATICS = {"bool": "_rolloverBuilding_TooltipVis", "string": "_rollOverText"}
HUD = {
    "i32": "lastPTBgroup lastPTBtext",
    "bool": "OtherVisible OtherHighestPri",
    "string": "OtherString",
}
PLAY_STATE = {
    "i32": "gold population popularity game_time app_mode tax_rate housing_cap total_food "
    "food_types_eaten food_types_available rationing months_of_food efficiency in_structure "
    "in_structure_type " + " ".join(f"{name}_popularity" for name in FACTORS.split()),
    "i16": "tax_amount month year peasants_available_for_troops inn_coverage_popularity "
    "structs_count structs_limit have_building_stats workers_have workers_needed job_vacancies "
    "working turned_off got_keep_access building_hps_for_repair building_maxhps_for_repair "
    "panel_text_group panel_text_text",
    "u8": "game_paused spectatorMode production_no_resources",
    "i8": "church_adjustment",
    "array": "resources troop_counts",
}
GOOD_NUMBERS = {
    "wood_planks": 2,
    "hops": 3,
    "stone": 4,
    "iron": 6,
    "pitch": 7,
    "wheat": 9,
    "bread": 10,
    "cheese": 11,
    "meat": 12,
    "apples": 13,
    "ale": 14,
    "gold": 15,
    "flour": 16,
    "bows": 17,
    "crossbows": 18,
    "spears": 19,
    "pikes": 20,
    "maces": 21,
    "swords": 22,
    "leather_armour": 23,
    "metal_armour": 24,
}
RATIONS = (Rations.NONE, Rations.HALF, Rations.FULL, Rations.EXTRA, Rations.DOUBLE)
PLAYER = 2
RENDER_AXIS = 611


class Objects:
    def __init__(self, runtime):
        self.runtime, self.roots, self.state = runtime, {}, 0
        self._behaviour = Class(runtime, "MonoBehaviour", {"object": "m_CachedPtr"})
        for name in ("GameData", "Director"):
            self._root(name)
        self.set("GameData", _app_mode=10)

    def set(self, root, **values):
        klass, address = self.roots[root]
        klass.set(address, **values)

    def load_map(self, name):
        """Most classes do not exist until the game first uses them, which is now."""
        runtime = self.runtime
        if "GameMap" not in self.roots:
            for root in ROOTS.keys() - self.roots.keys():
                self._root(root)
            self.play_state = Class(runtime, "PlayState", PLAY_STATE)
            self._hud_class = Class(runtime, "CrusaderDE.HUD_Main", HUD, parent=self._behaviour)
            self._hud, self._owed = self._hud_class.new(), runtime.allocate(0x100)
            # The collector reuses the places of old states.
            self._places = itertools.cycle([runtime.allocate(0x400) for _ in range(3)])
        self.set("CrusaderDE.MainViewModel", HUDmain=self._hud)
        self.set("OnScreenText", lastStartingGoodsValues=self._owed)
        self.set("GameMap", gameMap=runtime.allocate(0x30), currentRotation=1)
        self.set("EditorDirector", gameLocalPlayerID=PLAYER)
        self.set("Director", engineRunning=True)
        self.set("GameData", _currentMapName=name)

    def publish(self, reading, *, tick, paused, owed, **overrides):
        runtime, place, mode = self.runtime, next(self._places), 16 if reading.panel else 14
        goods = _by_number({**reading.goods, "gold": reading.gold}, 25, 0)
        values = {
            **_economy(reading),
            **_panel(reading.panel),
            "game_time": tick,
            "game_paused": paused,
            "app_mode": mode,
            "panel_text_group": 77 if reading.messages else 0,
            "panel_text_text": 3,
            "resources": runtime.fill_array(place + 0x200, "i", goods),
            "troop_counts": runtime.fill_array(place + 0x300, "h", [0] * 34),
        }
        self.play_state.new(place, **values | overrides)
        runtime.fill_array(self._owed, "i", _by_number(owed, 26, -1))
        self._view(reading)
        self.set("GameData", _lastGameState=place, _app_mode=mode)
        self.state = place

    def _root(self, name):
        statics = {"object": "instance", **(VIEW_STATICS if "ViewModel" in name else {})}
        klass = Class(self.runtime, name, ROOTS[name], statics, self._behaviour)
        self.roots[name] = klass, klass.new()
        klass.set_static(instance=self.roots[name][1])

    def _view(self, reading):
        camera, (x, y) = reading.camera, reading.camera.centre
        self.set(
            "GameMap",
            screenCentreTileX=x,
            screenCentreTileY=y,
            screenTilesWide=camera.across,
            screenTilesHigh=camera.down,
            cachecCentreTileMapVector=(RENDER_AXIS - y, RENDER_AXIS - x, 0),
        )
        self.set("PerfectPixelWithZoom", pixelsPerUnitScale=camera.zoom)
        x, y = reading.pointer_tile or (-1, -1)
        self.set(
            "EditorDirector", mouseTileX=RENDER_AXIS - y + 0.2, mouseTileY=RENDER_AXIS - x - 0.3
        )
        action = {Mode.NONE: 0, Mode.PLACING: 5, Mode.DEMOLISHING: 6}[reading.mode]
        self.set("MainControls", currentAction=action, currentSubAction=reading.placing or 54)
        if reading.messages:  # otherwise the last text stays behind, as it does in the game
            text = reading.messages[0]
            self.roots["CrusaderDE.MainViewModel"][0].set_static(_rollOverText=f"{text} ")
            shown = {"OtherVisible": True, "OtherHighestPri": True, "OtherString": f" {text}"}
            self._hud_class.set(self._hud, lastPTBgroup=77, lastPTBtext=3, **shown)


def _by_number(units, length, absent):
    values = [absent] * length
    for good, count in units.items():
        values[GOOD_NUMBERS[good]] = count
    return values


def _economy(reading):
    factors = collections.defaultdict(int, reading.factors)
    church = min(factors["religion"], 75)
    return {
        **{name: getattr(reading, name) for name in ("gold", "population", "popularity")},
        "month": reading.month,
        "year": reading.year,
        "tax_rate": reading.tax_level,
        "tax_amount": reading.tax_gold,
        "housing_cap": reading.housing,
        "peasants_available_for_troops": reading.idle_peasants,
        "total_food": reading.food,
        "food_types_eaten": reading.foods_eaten,
        "food_types_available": reading.foods_available,
        "rationing": RATIONS.index(reading.rations),
        "efficiency": reading.efficiency or 0,
        "structs_count": reading.structures_map_wide,
        "structs_limit": 4000,
        "food_popularity": factors["food"],
        "rationing_popularity": factors["food"],  # a part of the line above, not one more
        "tax_popularity": factors["tax"],
        "overcrowding_popularity": factors["crowding"],
        "fearFactor_popularity": factors["fear"],
        "religion_popularity": factors["religion"] - church,
        "church_adjustment": church,
        "inn_coverage_popularity": factors["ale"],
        "upcoming_total_popularity": sum(factors.values()),
    }


def _panel(panel):
    if panel is None:
        return {}
    values = {"in_structure": panel.id, "in_structure_type": panel.type}
    if staff := panel.staffing:
        values |= {
            "have_building_stats": 1,
            "workers_have": staff.workers,
            "workers_needed": staff.needed,
            "working": staff.working,
            "got_keep_access": staff.keep_access,
        }
    return values | {"production_no_resources": panel.missing_inputs}
