using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    public class Choice
    {
        /// <summary>Null when the start reaches no room.</summary>
        public string FinalRoom;
        /// <summary>The neighbour that the entrance faces.</summary>
        public string EntranceFrom;
        public string Bucket;
        /// <summary>The goals that the level misses, and its empty roles. If there are any, make another map.</summary>
        public List<string> Missed = new List<string>();
        /// <summary>The conditions that no room met.</summary>
        public List<string> Skipped = new List<string>();
        /// <summary>Only from Pick(rooms, startId): the goals that cannot be told from those rooms, and played no part.</summary>
        public List<string> Unchecked = new List<string>();
        public Dictionary<string, List<string>> Roles = new Dictionary<string, List<string>>();
        /// <summary>From the start to the final room.</summary>
        public List<string> MainPath = new List<string>();
        /// <summary>The links without floor that the game must drop, or lock.</summary>
        public List<Link> Links = new List<Link>();
    }

    public sealed class Level : Choice
    {
        public List<Doorway> Doorways = new List<Doorway>();
        public List<Fault> Faults = new List<Fault>();
    }

    /// <summary>A run of cells along one side of a room, from its north-west cell.</summary>
    public sealed class Doorway : Cell
    {
        public string Room;
        public int Width;
        /// <summary>Into the room: "north", "east", "south" or "west".</summary>
        public string Facing;
        /// <summary>"open", "door", or "sealed", which means wall it up.</summary>
        public string State;
        /// <summary>Only a sound doorway can hold a door or a wall. Secret is set on a secret door that is sealed.</summary>
        public bool Sound, Entrance, Secret;
        /// <summary>The key that its door needs, or null.</summary>
        public string Lock;
        /// <summary>Null unless the State is "door".</summary>
        public Door Door;
    }

    /// <summary>Lengths are in metres.</summary>
    public sealed class Door
    {
        public sealed class Point { public double X, Y; }
        public sealed class Size { public double Width, Thickness; }

        public Point Centre;
        /// <summary>The facing, in degrees clockwise from north.</summary>
        public int Yaw;
        /// <summary>"out" into the corridor, or "slide" where the leaf has no space.</summary>
        public string Swing;
        public Size Collider;
    }

    /// <summary>Its State is "sealed", or "door" with a Lock.</summary>
    public sealed class Link { public string From, To, State, Lock; }

    public sealed class Fault : Cell { public string Kind, Room, Message; }

    public sealed class DoorOptions
    {
        /// <summary>In metres: the side of a cell, and how much narrower than its opening a collider is.</summary>
        public double CellSize = 1, Clearance = 0.03;
        /// <summary>"open" or "door", by room type in lower case. "start" is the start room and "default" the rest.</summary>
        public Dictionary<string, string> Doors = new Dictionary<string, string>();
    }

    public sealed class MadeLevel
    {
        public DungeonMap Map;
        public Level Level;
        public int Attempts;
    }

    public sealed class RoomFacts
    {
        public string Id;
        public bool Candidate;
        public Dictionary<string, double> Facts;
    }
}
