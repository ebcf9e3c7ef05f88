// The retail game's classes in outline, for a real Mono. It publishes a new state as fast as it can
// and collects all the time. Every figure of a state is the same number, so a mixed one shows.
using System;
using System.Runtime.InteropServices;
using System.Threading;

public class Behaviour { public object cached = new object(); public bool engineRunning = true; }
public enum Rotation { North = 1 }
public struct Vector3Int { public int x, y, z; }

public class EngineInterface {
    public class PlayState {
        public byte game_paused, spectatorMode, production_no_resources;
        public sbyte church_adjustment = -3;
        public int gold, population, popularity, game_time, app_mode, tax_rate, housing_cap,
            food_types_eaten, food_types_available, rationing, efficiency, in_structure,
            in_structure_type, food_popularity, tax_popularity, overcrowding_popularity,
            fearFactor_popularity, religion_popularity, fairs_popularity, plague_popularity,
            wolves_popularity, bandits_popularity, fire_popularity, marriage_popularity,
            jester_popularity;
        public short tax_amount, month, year = 1194, peasants_available_for_troops,
            inn_coverage_popularity, structs_count, panel_text_group, panel_text_text,
            have_building_stats, workers_have, workers_needed, working, turned_off,
            got_keep_access, building_hps_for_repair, building_maxhps_for_repair;
        public int[] resources = new int[25];
        public short[] troop_counts = new short[34];
    }
}

public class GameData {
    public static GameData instance = new GameData();
    public int _app_mode = 14;
    public EngineInterface.PlayState _lastGameState;
    public string _currentMapName = "Oase 城";
}

public class Director : Behaviour {
    public static Director instance = new Director();
    public bool multiplayerGame, paused;
    public double engineFrameTime = 0.025;
}

public class GameMap {
    public static GameMap instance = new GameMap();
    public int[,] gameMap = new int[2, 2];
    public int screenCentreTileX = 400, screenCentreTileY, screenTilesWide, screenTilesHigh;
    public Vector3Int cachecCentreTileMapVector = new Vector3Int { x = 1, y = 2, z = 3 };
    public Rotation currentRotation = Rotation.North;
}

// As a game update might leave it.
public class MainControls {
    public static MainControls instance = new MainControls();
    public long currentAction;
}

namespace CrusaderDE {
    public class MainViewModel {
        public static MainViewModel instance = new MainViewModel();
        public static bool _rolloverBuilding_TooltipVis = true;
        public static string _rollOverText = "Wood needed";
        public object Other;
        public Behaviour HUDmain;
        public bool IsMapEditorMode, _OST_Keep_Message_Vis, _OST_Message_Bar_Vis, _OST_Feedback_1_Vis;
        public string _OST_Keep_Message_Text, _OST_Message_Bar_Text, _OST_Feedback_1_Text;
    }
}

class Program {
    [DllImport("libdl.so.2")] static extern IntPtr dlsym(IntPtr handle, string name);

    static void Main() {
        GC.KeepAlive(new object[] { Director.instance, GameMap.instance, MainControls.instance,
            CrusaderDE.MainViewModel.instance });
        for (int n = 1; ; n++) {
            var state = new EngineInterface.PlayState { gold = n, game_time = n };
            for (int i = 0; i < 25; i++) state.resources[i] = n;
            GameData.instance._lastGameState = state;
            CrusaderDE.MainViewModel.instance.Other = new byte[50000];
            if (n == 1) Console.WriteLine(dlsym(IntPtr.Zero, "mono_assembly_foreach"));
            if (n % 10 == 0) GC.Collect();
            Thread.Sleep(1);
        }
    }
}
