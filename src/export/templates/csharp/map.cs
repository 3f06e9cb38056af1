/// <summary>The same seed, rooms and settings must give the same map. Null stands for one that failed.</summary>
public delegate DungeonMap Generator(int seed, int rooms, Settings settings);

/// <summary>A preset that has been checked. A text stands for the built-in one of that name.</summary>
public sealed class TunedPreset
{
    internal readonly string Name;
    internal readonly FinalRoomCore.Rules Rules;

    internal TunedPreset(JsonObject checkedPreset) { Rules = FinalRoomCore.RulesOf(checkedPreset); }

    TunedPreset(string name) { Name = name; }

    public static implicit operator TunedPreset(string name) => name == null ? null : new TunedPreset(name);
}

public sealed class DoorOptions
{
    /// <summary>In metres: the side of a cell, and how much narrower than its opening a collider is.</summary>
    public double CellSize = 1, Clearance = 0.03;
    /// <summary>"open" or "door", by room type. "start" is the start room and "default" the rest.</summary>
    public Dictionary<string, string> Doors = new Dictionary<string, string>();
    /// <summary>What may be broken, such as "unreachable", beside what the preset allows.</summary>
    public List<string> Allow = new List<string>();
    /// <summary>Whose map it is, where the study's sources write their tiles differently.</summary>
    public string Source;
    /// <summary>The seed that places the things in Pick and MakeLevel. Without it, a map always gets the same things.</summary>
    public long? Seed;
    /// <summary>From 1. A preset with floors needs it, and past its last floor gives the last.</summary>
    public int? Floor;
}

public sealed class MadeLevel
{
    public DungeonMap Map;
    public Level Level;
    public int Attempts;
    /// <summary>The seed that the generator made the map from. MakeLevel gives none.</summary>
    public int? Seed;
}

/// <summary>A generator's settings, by name. A whole number is an int.</summary>
public sealed class Settings : Dictionary<string, object>
{
    public double Number(string name, double usual) => ContainsKey(name) ? Convert.ToDouble(this[name], CultureInfo.InvariantCulture) : usual;
}

interface IJson
{
    JsonObject ToJson();
}

// It has few keys as a rule, so looking at each is quicker than hashing. A key that it lacks gives null.
sealed class JsonObject : IEnumerable
{
    string[] keys = { };
    object[] values = { };
    int count, expected;

    public JsonObject() { }

    /// <summary>From a map's class, without the values that are null or empty. It keeps the array of values.</summary>
    public JsonObject(string[] names, params object[] given)
    {
        keys = new string[given.Length];
        values = given;
        for (int at = 0; at < given.Length; at++)
        {
            object value = given[at];
            if (value is int || value is string) Add(names[at], value);
            else if (value != null && (value as ICollection)?.Count != 0) Add(names[at], FinalRoomCore.Plain(value));
        }
    }

    public string[] Keys
    {
        get { Array.Resize(ref keys, count); return keys; }
    }

    public object this[string key]
    {
        get { int at = Find(key); return at < 0 ? null : values[at]; }
        set { int at = Find(key); if (at < 0) Add(key, value); else values[at] = value; }
    }

    public void Add(string key, object value)
    {
        if (count == keys.Length)
        {
            Array.Resize(ref keys, 2 * count + 4);
            Array.Resize(ref values, 2 * count + 4);
        }
        keys[count] = key;
        values[count++] = value;
    }

    // Keys are mostly asked for in their order. Another thread may move `expected`, which is only a guess.
    int Find(string key)
    {
        for (int tried = 0, at = expected; tried < count; tried++, at++)
        {
            if (at >= count) at = 0;
            string known = keys[at];
            if ((object)known != (object)key && (known.Length != key.Length || known != key)) continue;
            expected = at + 1;
            return at;
        }
        return -1;
    }

    IEnumerator IEnumerable.GetEnumerator() => Keys.GetEnumerator();
}

/// <summary>A map, just as dungeon-tuner reads it. Coordinates are whole cells; X grows east and Y south.</summary>
public sealed partial class DungeonMap : IJson
{
    /// <summary>The start room's id, or else its cell. With neither, the tiles mark the cell with @ or &lt;, or the preset chooses it.</summary>
    public string Start;
    public Cell StartCell;
    /// <summary>Their order settles ties. Without any, they are found in the tiles.</summary>
    public List<Room> Rooms = new List<Room>();
    public List<Corridor> Corridors = new List<Corridor>();
    /// <summary>Rows of text from the Origin, or else from cell (0, 0). The characters in Solid block the way: by default # and space.</summary>
    public List<string> Tiles = new List<string>();
    /// <summary>In place of the Tiles: those of each storey, from the lowest up.</summary>
    public List<List<string>> Layers = new List<List<string>>();
    public Cell Origin;
    public string Solid;
    /// <summary>By character: "solid", "floor", "door", "secret", "exit", "start" or "mark".</summary>
    public Dictionary<string, string> Legend = new Dictionary<string, string>();
    /// <summary>Narrower places are passage. With 0 it is the preset's, or else 2.</summary>
    public int MinRoomSide;
    public List<MapDoor> Doors = new List<MapDoor>();
    /// <summary>Cells on which the generator put something. No wall, door or spot falls on one.</summary>
    public List<Cell> Marks = new List<Cell>();
    /// <summary>Whether a diagonal step connects floor. With null it is as the preset says, or else false.</summary>
    public bool? Diagonals;
    /// <summary>Whether a wall stands on every edge between a room and anything else. Any Side implies it. With null it is as the preset says.</summary>
    public bool? ThinWalls;
    public List<MapWall> Walls = new List<MapWall>();
    /// <summary>The types of room that are passage, such as a corridor or a staircase that is a prefab.</summary>
    public List<string> Passages = new List<string>();
    /// <summary>The keys that are used up by the lock that they open.</summary>
    public List<string> Spent = new List<string>();
    public Dictionary<string, double> Values = new Dictionary<string, double>();
    static readonly string[] JsonKeys = { "start", "rooms", "corridors", "tiles", "solid", "legend", "minRoomSide", "origin", "doors", "marks", "diagonals", "spent", "values", "layers", "thinWalls", "walls", "passages" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, string.IsNullOrEmpty(Start) ? (object)StartCell : Start, Rooms, Corridors, Tiles, Solid, Legend, MinRoomSide, Origin, Doors, Marks, Diagonals, Spent, Values, Layers, ThinWalls, Walls, Passages);

    /// <summary>A map of these cells of floor, as in FromCells(floor, cell => cell.x, cell => cell.y). The level has the same numbers.</summary>
    public static DungeonMap FromCells<Own>(IEnumerable<Own> floor, Func<Own, int> x, Func<Own, int> y, Cell start = null)
    {
        var map = FinalRoomCore.MapOfCells(floor.SelectMany(cell => new[] { x(cell), y(cell) }).ToList(), null);
        return new DungeonMap { StartCell = start, Tiles = RowsIn(map["tiles"]), Solid = (string)map["solid"], Origin = CellIn<Cell>(map["origin"]) };
    }

    /// <summary>A map with floor wherever floor[x, y] is true.</summary>
    public static DungeonMap FromArray(bool[,] floor, Cell start = null)
    {
        var cells = from x in Enumerable.Range(0, floor.GetLength(0)) from y in Enumerable.Range(0, floor.GetLength(1)) where floor[x, y] select new Cell { X = x, Y = y };
        return FromCells(cells, cell => cell.X, cell => cell.Y, start);
    }

    /// <summary>A map of these cells of floor and of stairs, each with its storey as Z. Stairs lead up to the floor above them, or beside that.</summary>
    public static DungeonMap FromStoreys<Own>(IEnumerable<Own> floor, IEnumerable<Own> stairs, Func<Own, Cell> cell, Cell start = null)
    {
        Func<IEnumerable<Own>, List<int>> numbers = cells => cells.Select(cell).SelectMany(place => new[] { place.X, place.Y, place.Z ?? 0 }).ToList();
        var map = FinalRoomCore.MapOfStoreys(numbers(floor), numbers(stairs), null);
        var links = ObjectsIn(map["corridors"]).Select(link => new Corridor { FromCell = CellIn<Cell>(link["from"]), ToCell = CellIn<Cell>(link["to"]) });
        return new DungeonMap { StartCell = start, Layers = ((List<object>)map["layers"]).ConvertAll(RowsIn), Solid = (string)map["solid"], Origin = CellIn<Cell>(map["origin"]), Corridors = links.ToList() };
    }

    /// <summary>
    /// A map with thin walls from rooms of one cell. Their open sides are letters like "NE", four flags, or a bit mask in the order of sides.
    /// A room's Id is its position among the Rooms.
    /// </summary>
    public static DungeonMap FromScreens<Own>(IEnumerable<Own> screens, Func<Own, Cell> cell, Func<Own, object> open, Cell start = null, string sides = "NESW")
    {
        var listed = screens.Select(screen =>
        {
            var fields = ((IJson)cell(screen)).ToJson();
            object given = open(screen);
            fields["sides"] = given is Enum || given is byte ? Convert.ToInt32(given) : FinalRoomCore.Plain(given);
            return (object)fields;
        });
        var map = FinalRoomCore.MapOfScreens(listed.ToList(), sides, null);
        var rooms = ObjectsIn(map["rooms"]).Select(CellIn<Cell>).Select((place, at) => new Room { Id = IdAt(at), X = place.X, Y = place.Y, Z = place.Z, Width = 1, Height = 1 });
        var made = WithSockets(rooms.ToList(), map);
        made.StartCell = start;
        return made;
    }

    /// <summary>
    /// A map with thin walls from boxes with sockets, which each have a Side and count from their room's north-west cell.
    /// Where two sockets meet there is a door, and any other comes back sealed.
    /// </summary>
    public static DungeonMap FromPrefabs<Own>(IEnumerable<Own> prefabs, Func<Own, Room> room, Func<Own, IEnumerable<MapDoor>> sockets, string start = null)
    {
        var rooms = new List<Room>();
        var listed = new List<object>();
        foreach (var prefab in prefabs)
        {
            var box = room(prefab);
            box.Id = box.Id ?? IdAt(rooms.Count);
            var fields = ((IJson)box).ToJson();
            fields["sockets"] = FinalRoomCore.Plain(sockets(prefab).ToList());
            rooms.Add(box);
            listed.Add(fields);
        }
        var made = WithSockets(rooms, FinalRoomCore.MapOfPrefabs(listed, null));
        made.Start = start;
        return made;
    }

    static DungeonMap WithSockets(List<Room> rooms, JsonObject map)
    {
        var made = new DungeonMap { ThinWalls = true, Rooms = rooms, Walls = ObjectsIn(map["walls"]).Select(EdgeIn<MapWall>).ToList() };
        foreach (var fields in ObjectsIn(map["doors"]))
        {
            var door = EdgeIn<MapDoor>(fields);
            door.Type = (string)fields["type"];
            door.OneWay = (string)fields["oneWay"];
            door.Lock = fields["lock"] as string;
            door.Needs = (fields["lock"] as List<object>)?.Cast<string>().ToList();
            made.Doors.Add(door);
        }
        return made;
    }

    static string IdAt(int position) => position.ToString(CultureInfo.InvariantCulture);

    static IEnumerable<JsonObject> ObjectsIn(object list) => ((List<object>)list).Cast<JsonObject>();

    static List<string> RowsIn(object list) => ((List<object>)list).Cast<string>().ToList();

    static Place CellIn<Place>(object json) where Place : Cell, new()
    {
        var fields = (JsonObject)json;
        return new Place { X = (int)fields["x"], Y = (int)fields["y"], Z = (int?)fields["z"] };
    }

    static Place EdgeIn<Place>(JsonObject fields) where Place : MapWall, new()
    {
        var edge = CellIn<Place>(fields);
        edge.Side = (string)fields["side"];
        edge.Width = (int?)fields["width"];
        return edge;
    }
}

public class Cell : IJson
{
    public int X, Y;
    /// <summary>The storey, on a map that has several.</summary>
    public int? Z;
    static readonly string[] JsonKeys = { "x", "y", "z" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y, Z);
}

/// <summary>One Side of a cell: "north", "east", "south" or "west". With a Width it runs on to the east or the south.</summary>
public class MapWall : Cell, IJson
{
    public string Side;
    public int? Width;
    static readonly string[] JsonKeys = { "x", "y", "z", "side", "width" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y, Z, Side, Width);
}

public class Box : IJson
{
    public int X, Y, Width, Height;
    public int? Z;
    static readonly string[] JsonKeys = { "x", "y", "width", "height", "z" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y, Width, Height, Z);
}

/// <summary>Its rectangle is floor, with the walls outside it. A plain graph leaves the rectangle at 0.</summary>
public sealed class Room : Box, IJson
{
    public string Id, Type;
    /// <summary>How many storeys tall it is, from its Z.</summary>
    public int? Storeys;
    /// <summary>In place of the rectangle, for L and T shapes.</summary>
    public List<Box> Parts = new List<Box>();
    public Dictionary<string, double> Values = new Dictionary<string, double>();
    public List<string> Keys = new List<string>();
    /// <summary>Links the rooms where the map has no corridors and no tiles. One side of a pair is enough.</summary>
    public List<string> Neighbours = new List<string>();
    static readonly string[] JsonKeys = { "id", "x", "y", "width", "height", "parts", "type", "values", "keys", "neighbours", "z", "storeys" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, Id, X, Y, Width, Height, Parts, Type, Values, Keys, Neighbours, Z, Storeys);
}

/// <summary>With no segments it is a link taken on trust. Its Type may be "secret".</summary>
public sealed class Corridor : IJson
{
    public string From, To, Type, Lock;
    /// <summary>In place of Lock, for one that takes several keys.</summary>
    public List<string> Needs;
    /// <summary>In place of From and To, for stairs and teleporters.</summary>
    public Cell FromCell, ToCell;
    public List<Box> Segments = new List<Box>();
    public bool OneWay;
    static readonly string[] JsonKeys = { "from", "to", "segments", "type", "lock", "oneWay" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, string.IsNullOrEmpty(From) ? (object)FromCell : From, string.IsNullOrEmpty(To) ? (object)ToCell : To, Segments, Type, Needs?.Count > 0 ? (object)Needs : Lock, OneWay ? (object)true : null);
}

/// <summary>A cell with the Type "secret" or "exit", with a Lock, or with OneWay "north", "east", "south" or "west". With a Side it is a door on that edge.</summary>
public sealed class MapDoor : MapWall, IJson
{
    public string Type, Lock, OneWay;
    /// <summary>In place of Lock, for one that takes several keys.</summary>
    public List<string> Needs;
    static readonly string[] JsonKeys = { "x", "y", "type", "lock", "oneWay", "z", "side", "width" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y, Type, Needs?.Count > 0 ? (object)Needs : Lock, OneWay, Z, Side, Width);
}
