"""All that a castle game takes from this package."""

from tools.crusader.briefing.guide import text_guide
from tools.crusader.briefing.interview import Comparison, interview_questions
from tools.crusader.briefing.prompt import system_prompt
from tools.crusader.build.demolish import DemolishBuilding
from tools.crusader.build.near import ExpandStorage, PlaceNear
from tools.crusader.build.sites import FindSites
from tools.crusader.build.structure import BuildStructure
from tools.crusader.camera.moves import (
    CenterOn,
    GoToTile,
    GoToView,
    NavigateMinimap,
    SaveView,
    show_whole_town,
)
from tools.crusader.camera.raw import GameAction
from tools.crusader.desk import CastleDesk
from tools.crusader.economy.market import MarketTrade
from tools.crusader.economy.settings import SetRations, SetTax
from tools.crusader.economy.workshop import SetWorkshop
from tools.crusader.look.buildings import BuildingInfo, InspectBuilding
from tools.crusader.look.figures import GetInventory, NotificationHistory, Status
from tools.crusader.look.flat import FlatView
from tools.crusader.look.observe import Observe, WaitAndObserve
from tools.crusader.look.overview import MapOverview
from tools.crusader.record import HEADLINE, figures, report
from tools.declaration import AnyTool
from tools.notes import NOTE_TOOLS

__all__ = [
    "HEADLINE",
    "TOOLS",
    "CastleDesk",
    "Comparison",
    "figures",
    "interview_questions",
    "report",
    "show_whole_town",
    "system_prompt",
    "text_guide",
]

TOOLS: tuple[AnyTool, ...] = (
    *(Observe, WaitAndObserve, FlatView, Status, GetInventory, MapOverview),
    *(InspectBuilding, BuildingInfo, NotificationHistory),
    *(FindSites, BuildStructure, PlaceNear, ExpandStorage, DemolishBuilding),
    *(SetTax, SetRations, MarketTrade, SetWorkshop),
    *(CenterOn, GoToTile, SaveView, GoToView, NavigateMinimap, GameAction),
    *NOTE_TOOLS,
)
