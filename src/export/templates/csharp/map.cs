/// <summary>The same seed, rooms and settings must give the same map. Null stands for one that failed.</summary>
public delegate DungeonMap Generator(int seed, int rooms, Settings settings);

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
    /// <summary>For the dice that place the things in Pick and MakeLevel. Without it they go by the map alone.</summary>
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
public sealed class DungeonMap : IJson
{
    /// <summary>The start room's id, or else its cell. With neither, the tiles mark the cell with @ or &lt;, or the preset chooses it.</summary>
    public string Start;
    public Cell StartCell;
    /// <summary>Their order settles ties. Without any, they are found in the tiles.</summary>
    public List<Room> Rooms = new List<Room>();
    public List<Corridor> Corridors = new List<Corridor>();
    /// <summary>Rows of text from the Origin, or else from cell (0, 0). The characters in Solid block the way: by default # and space.</summary>
    public List<string> Tiles = new List<string>();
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
    /// <summary>The keys that are used up by the lock that they open.</summary>
    public List<string> Spent = new List<string>();
    public Dictionary<string, double> Values = new Dictionary<string, double>();
    static readonly string[] JsonKeys = { "start", "rooms", "corridors", "tiles", "solid", "legend", "minRoomSide", "origin", "doors", "marks", "diagonals", "spent", "values" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, string.IsNullOrEmpty(Start) ? (object)StartCell : Start, Rooms, Corridors, Tiles, Solid, Legend, MinRoomSide, Origin, Doors, Marks, Diagonals, Spent, Values);

    /// <summary>A map of these cells of floor, as in FromCells(floor, cell => cell.x, cell => cell.y). The level has the same numbers.</summary>
    public static DungeonMap FromCells<Own>(IEnumerable<Own> floor, Func<Own, int> x, Func<Own, int> y, Cell start = null)
    {
        var map = FinalRoomCore.MapOfCells(floor.SelectMany(cell => new[] { x(cell), y(cell) }).ToList(), null);
        var origin = (JsonObject)map["origin"];
        return new DungeonMap { StartCell = start, Tiles = ((List<object>)map["tiles"]).Cast<string>().ToList(), Solid = (string)map["solid"], Origin = new Cell { X = (int)origin["x"], Y = (int)origin["y"] } };
    }

    /// <summary>A map with floor wherever floor[x, y] is true.</summary>
    public static DungeonMap FromArray(bool[,] floor, Cell start = null)
    {
        var cells = from x in Enumerable.Range(0, floor.GetLength(0)) from y in Enumerable.Range(0, floor.GetLength(1)) where floor[x, y] select new Cell { X = x, Y = y };
        return FromCells(cells, cell => cell.X, cell => cell.Y, start);
    }
}

public class Cell : IJson
{
    public int X, Y;
    static readonly string[] JsonKeys = { "x", "y" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y);
}

public class Box : IJson
{
    public int X, Y, Width, Height;
    static readonly string[] JsonKeys = { "x", "y", "width", "height" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y, Width, Height);
}

/// <summary>Its rectangle is floor, with the walls outside it. A plain graph leaves the rectangle at 0.</summary>
public sealed class Room : Box, IJson
{
    public string Id, Type;
    /// <summary>In place of the rectangle, for L and T shapes.</summary>
    public List<Box> Parts = new List<Box>();
    public Dictionary<string, double> Values = new Dictionary<string, double>();
    public List<string> Keys = new List<string>();
    /// <summary>Links the rooms where the map has no corridors and no tiles. One side of a pair is enough.</summary>
    public List<string> Neighbours = new List<string>();
    static readonly string[] JsonKeys = { "id", "x", "y", "width", "height", "parts", "type", "values", "keys", "neighbours" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, Id, X, Y, Width, Height, Parts, Type, Values, Keys, Neighbours);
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

/// <summary>A cell with the Type "secret" or "exit", with a Lock, or with OneWay "north", "east", "south" or "west".</summary>
public sealed class MapDoor : Cell, IJson
{
    public string Type, Lock, OneWay;
    /// <summary>In place of Lock, for one that takes several keys.</summary>
    public List<string> Needs;
    static readonly string[] JsonKeys = { "x", "y", "type", "lock", "oneWay" };

    JsonObject IJson.ToJson() => new JsonObject(JsonKeys, X, Y, Type, Needs?.Count > 0 ? (object)Needs : Lock, OneWay);
}
