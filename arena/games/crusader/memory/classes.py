"""The game's C# classes and fields that are read, with the types that they must have."""

from collections.abc import Mapping

import attrs

ASSEMBLY = "Assembly-CSharp"


@attrs.frozen
class Type:
    name: str
    code: int  # Mono's
    form: str  # for `struct`
    elements: tuple[str, int] | None = None  # of an array that is read: their form and number


BOOL = Type("bool", 0x02, "?")
I8 = Type("sbyte", 0x04, "b")
U8 = Type("byte", 0x05, "B")
I16 = Type("short", 0x06, "h")
I32 = Type("int", 0x08, "i")
F32 = Type("float", 0x0C, "f")
F64 = Type("double", 0x0D, "d")
STRING = Type("string", 0x0E, "Q")
ENUM = Type("enum", 0x11, "i")
VECTOR = Type("struct", 0x11, "3i")
OBJECT = Type("class", 0x12, "Q")
GRID = Type("2-D array", 0x14, "Q")


def array(of: Type, length: int) -> Type:
    return Type(f"{of.name}[{length}]", 0x1D, "Q", (of.form, length))


@attrs.frozen
class Class:
    name: str
    fields: Mapping[str, Type]
    statics: Mapping[str, Type] = attrs.Factory(dict)
    # The class and field that hold its object. Without one, that is its own static `instance`.
    held_by: tuple[str, str] | None = None
    needed: bool = False  # without its object there is no reading at all


def _all(type_: Type, names: str) -> dict[str, Type]:
    return dict.fromkeys(names.split(), type_)


MESSAGE_CHANNELS = ("Keep_Message", "Message_Bar", "Feedback_1")
EVENTS = ("fairs", "plague", "wolves", "bandits", "fire", "marriage", "jester")

# A class that is held by another comes after it.
CLASSES = (
    Class(
        "GameData",
        {"_lastGameState": OBJECT, "_app_mode": I32, "_currentMapName": STRING},
        needed=True,
    ),
    Class(
        "Director",
        {**_all(BOOL, "engineRunning multiplayerGame paused"), "engineFrameTime": F64},
        needed=True,
    ),
    Class(
        "EditorDirector",
        {"gameLocalPlayerID": I32, **_all(F32, "mouseTileX mouseTileY")},
        needed=True,
    ),
    Class(
        "GameMap",
        {
            "gameMap": GRID,
            **_all(I32, "screenCentreTileX screenCentreTileY screenTilesWide screenTilesHigh"),
            "cachecCentreTileMapVector": VECTOR,  # so spelt in the game
            "currentRotation": ENUM,
        },
        needed=True,
    ),
    Class("PerfectPixelWithZoom", {"pixelsPerUnitScale": F32}),
    Class("MainControls", _all(I32, "currentAction currentSubAction")),
    Class("OnScreenText", {"lastStartingGoodsValues": array(I32, 26)}),
    Class(
        "CrusaderDE.MainViewModel",
        {
            "IsMapEditorMode": BOOL,
            "HUDmain": OBJECT,
            **{f"_OST_{channel}_Vis": BOOL for channel in MESSAGE_CHANNELS},
            **{f"_OST_{channel}_Text": STRING for channel in MESSAGE_CHANNELS},
        },
        statics={"_rolloverBuilding_TooltipVis": BOOL, "_rollOverText": STRING},
        needed=True,
    ),
    Class(
        "CrusaderDE.HUD_Main",
        {
            **_all(I32, "lastPTBgroup lastPTBtext"),
            **_all(BOOL, "OtherVisible OtherHighestPri"),
            "OtherString": STRING,
        },
        held_by=("CrusaderDE.MainViewModel", "HUDmain"),
    ),
    Class(
        "PlayState",
        {
            **_all(I32, "gold population popularity game_time app_mode tax_rate housing_cap"),
            **_all(I32, "food_types_eaten food_types_available rationing efficiency"),
            **_all(I32, "food_popularity tax_popularity overcrowding_popularity"),
            **_all(I32, "fearFactor_popularity religion_popularity in_structure in_structure_type"),
            **{f"{event}_popularity": I32 for event in EVENTS},
            **_all(I16, "tax_amount month year peasants_available_for_troops"),
            **_all(I16, "inn_coverage_popularity structs_count panel_text_group panel_text_text"),
            **_all(I16, "have_building_stats workers_have workers_needed working turned_off"),
            **_all(I16, "got_keep_access building_hps_for_repair building_maxhps_for_repair"),
            **_all(U8, "game_paused spectatorMode production_no_resources"),
            "church_adjustment": I8,
            "resources": array(I32, 25),
            "troop_counts": array(I16, 34),
        },
        held_by=("GameData", "_lastGameState"),
        needed=True,
    ),
)
