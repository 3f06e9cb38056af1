public sealed class DoorOptions
{
    /// <summary>In metres: the side of a cell, and how much narrower than its opening a collider is.</summary>
    public double CellSize = 1, Clearance = 0.03;
    /// <summary>"open" or "door", by room type. "start" is the start room and "default" the rest.</summary>
    public Dictionary<string, string> Doors = new Dictionary<string, string>();
}

public sealed class MadeLevel
{
    public DungeonMap Map;
    public Level Level;
    public int Attempts;
}

/// <summary>A generator's settings, by name, and any other JSON object. A whole number is an int.</summary>
public sealed class Settings : Dictionary<string, object>
{
    public double Number(string name, double usual) => ContainsKey(name) ? Convert.ToDouble(this[name], CultureInfo.InvariantCulture) : usual;
}

interface IJson
{
    Settings ToJson();
}

/// <summary>A map, just as dungeon-tuner reads it. Coordinates are whole cells; X grows east and Y south.</summary>
public sealed class DungeonMap : IJson
{
    /// <summary>The start room's id, or else its cell. With neither, the tiles mark the cell with @ or &lt;.</summary>
    public string Start;
    public Cell StartCell;
    /// <summary>Their order settles ties. Without any, they are found in the tiles.</summary>
    public List<Room> Rooms = new List<Room>();
    public List<Corridor> Corridors = new List<Corridor>();
    /// <summary>Rows of text from cell (0, 0). The characters in Solid block the way: by default # and space.</summary>
    public List<string> Tiles = new List<string>();
    public string Solid;
    /// <summary>The side of the squares by which rooms are found.</summary>
    public int MinRoomSide = 3;
    public List<MapDoor> Doors = new List<MapDoor>();

    Settings IJson.ToJson() => FinalRoomCore.Written(
        "start", string.IsNullOrEmpty(Start) ? (object)StartCell : Start, "rooms", Rooms, "corridors", Corridors,
        "tiles", Tiles, "solid", Solid, "minRoomSide", MinRoomSide, "doors", Doors);
}

public class Cell : IJson
{
    public int X, Y;

    Settings IJson.ToJson() => FinalRoomCore.Written("x", X, "y", Y);
}

public class Box : IJson
{
    public int X, Y, Width, Height;

    Settings IJson.ToJson() => FinalRoomCore.Written("x", X, "y", Y, "width", Width, "height", Height);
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

    Settings IJson.ToJson() => FinalRoomCore.Written(
        "id", Id, "x", X, "y", Y, "width", Width, "height", Height, "parts", Parts,
        "type", Type, "values", Values, "keys", Keys, "neighbours", Neighbours);
}

/// <summary>With no segments it is a link taken on trust. Its Type may be "secret".</summary>
public sealed class Corridor : IJson
{
    public string From, To, Type, Lock;
    public List<Box> Segments = new List<Box>();

    Settings IJson.ToJson() => FinalRoomCore.Written("from", From, "to", To, "segments", Segments, "type", Type, "lock", Lock);
}

/// <summary>A cell with the Type "secret" or "exit", or with a Lock.</summary>
public sealed class MapDoor : Cell, IJson
{
    public string Type, Lock;

    Settings IJson.ToJson() => FinalRoomCore.Written("x", X, "y", Y, "type", Type, "lock", Lock);
}
