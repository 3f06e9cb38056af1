using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>A map, just as dungeon-tuner reads it. Coordinates are whole cells; X grows east and Y south.</summary>
    public sealed class DungeonMap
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
    }

    public class Cell { public int X, Y; }

    public class Box { public int X, Y, Width, Height; }

    /// <summary>Its rectangle is floor, with the walls outside it. A plain graph leaves the rectangle at 0.</summary>
    public sealed class Room : Box
    {
        public string Id, Type;
        /// <summary>In place of the rectangle, for L and T shapes.</summary>
        public List<Box> Parts = new List<Box>();
        public Dictionary<string, double> Values = new Dictionary<string, double>();
        public List<string> Keys = new List<string>();
        /// <summary>Links the rooms where the map has no corridors and no tiles. One side of a pair is enough.</summary>
        public List<string> Neighbours = new List<string>();
        /// <summary>Only for Pick(rooms, startId), which has no floor to read them from.</summary>
        public int? WaysIn, Walk;
        public bool Closable = true;
    }

    /// <summary>With no segments it is a link taken on trust. Its Type may be "secret".</summary>
    public sealed class Corridor
    {
        public string From, To, Type, Lock;
        public List<Box> Segments = new List<Box>();
    }

    /// <summary>A cell with the Type "secret" or "exit", or with a Lock.</summary>
    public sealed class MapDoor : Cell { public string Type, Lock; }

    /// <summary>A generator's settings, by name.</summary>
    public sealed class Settings : Dictionary<string, object>
    {
        public double Number(string name, double usual) { return ContainsKey(name) ? Convert.ToDouble(this[name]) : usual; }
    }
}
