using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>A secret door or a lock.</summary>
    sealed class Gate
    {
        public bool Secret;
        public string Lock;

        public static Gate Of(string type, string key)
        {
            var gate = new Gate { Secret = Dungeon.Name(type) == "secret", Lock = Dungeon.Name(key) };
            return gate.Secret || gate.Lock != null ? gate : null;
        }

        public bool IsShut(HashSet<string> keys) { return Secret || !keys.Contains(Lock); }
    }

    /// <summary>A checked map. From here on a room is its position in the list, and a cell its position on the floor.</summary>
    sealed partial class Dungeon
    {
        public sealed class Way { public int From, To; public List<Box> Segments; public Gate Gate; }

        public readonly List<Room> Rooms;
        public readonly List<Way> Ways;
        public readonly int Start;
        /// <summary>Floorless is set where the game gave only rooms and their neighbours.</summary>
        public readonly bool Geometry, Floorless;
        readonly List<string> tiles;
        readonly Dictionary<string, int> positions = new Dictionary<string, int>();

        public Dungeon(DungeonMap map, bool floorless = false)
        {
            if (map == null) throw new ArgumentException("The generator failed to make this map (null).");
            Floorless = floorless;
            tiles = Listed(map.Tiles).Select(row => PlainRow(row, map.Solid)).ToList();
            Rooms = Listed(map.Rooms).ToList();
            List<Corridor> corridors = Listed(map.Corridors);
            if (corridors.Count == 0 && tiles.Count == 0)
                corridors = Rooms.SelectMany(room => Listed(room.Neighbours).Select(other => new Corridor { From = room.Id, To = other })).ToList();
            Geometry = tiles.Count > 0 || Rooms.Any(room => BoundsOf(room).Width > 0);
            if (Rooms.Count == 0 && tiles.Count == 0) throw new ArgumentException("The map needs rooms or tiles.");
            Room bare = Rooms.Find(room => BoundsOf(room).Width <= 0 || BoundsOf(room).Height <= 0);
            if (bare != null && (Geometry || corridors.Any(corridor => Listed(corridor.Segments).Count > 0)))
                throw new ArgumentException("Room " + bare.Id + " needs a rectangle, because the rest of the map has geometry.");

            bool hasFloor = Geometry && !floorless;
            if (hasFloor) LayOut(corridors, Listed(map.Doors));
            if (Rooms.Count == 0) FindRooms(map.MinRoomSide > 0 ? map.MinRoomSide : 3);
            foreach (Room room in Rooms)
            {
                if (room.Id == null || positions.ContainsKey(room.Id)) throw new ArgumentException("Each room needs an id of its own, unlike " + room.Id + ".");
                positions.Add(room.Id, positions.Count);
            }
            Ways = corridors.ConvertAll(corridor => new Way
            {
                From = Find(corridor.From), To = Find(corridor.To), Segments = Listed(corridor.Segments), Gate = Gate.Of(corridor.Type, corridor.Lock),
            });
            if (Ways.Any(way => way.Segments.Count == 0 && (way.From < 0 || way.To < 0))) throw new ArgumentException("A corridor needs segments, or both its ends.");
            Boxes = Rooms.Select(BoundsOf).ToArray();
            if (hasFloor) Paint();
            Start = string.IsNullOrEmpty(map.Start) ? RoomNearest(map.StartCell ?? MarkedStart()) : Find(map.Start);
        }

        public static List<T> Listed<T>(List<T> list) { return list ?? new List<T>(); }

        /// <summary>A type, key or lock as it is compared; null for none.</summary>
        public static string Name(string text) { return string.IsNullOrWhiteSpace(text) ? null : text.Trim().ToLowerInvariant(); }

        /// <summary>The room as it was given, which may be larger than its floor.</summary>
        public static Box BoundsOf(Room room) { return room.Parts != null && room.Parts.Count > 0 ? Around(room.Parts) : room; }

        static Box Around(List<Box> boxes)
        {
            int x = boxes.Min(box => box.X), y = boxes.Min(box => box.Y);
            return new Box { X = x, Y = y, Width = boxes.Max(box => box.X + box.Width) - x, Height = boxes.Max(box => box.Y + box.Height) - y };
        }

        int Find(string id)
        {
            if (string.IsNullOrEmpty(id)) return -1;
            if (!positions.ContainsKey(id)) throw new ArgumentException("There is no room " + id + ".");
            return positions[id];
        }

        // One character to a cell, with # and space for what is solid.
        static string PlainRow(string row, string solid)
        {
            if (string.IsNullOrEmpty(solid) && Array.FindIndex(row.ToCharArray(), char.IsSurrogate) < 0) return row.TrimEnd();
            var plain = new System.Text.StringBuilder();
            for (int at = 0; at < row.Length; at++)
            {
                string tile = char.IsSurrogatePair(row, at) ? row.Substring(at++, 2) : row.Substring(at, 1);
                if (string.IsNullOrEmpty(solid) || tile == "\r" || tile == "\n") plain.Append(tile.Length > 1 ? "." : tile);
                else if (solid.Contains(tile)) plain.Append('#');
                else plain.Append(tile.Length > 1 || tile == "#" || tile.Trim() == "" ? "." : tile);
            }
            return plain.ToString().TrimEnd();
        }

        Cell MarkedStart()
        {
            foreach (char mark in "@<")
            {
                int y = tiles.FindIndex(row => row.IndexOf(mark) >= 0);
                if (y < 0) continue;
                if (tiles.FindLastIndex(row => row.IndexOf(mark) >= 0) > y || tiles[y].LastIndexOf(mark) > tiles[y].IndexOf(mark))
                    throw new ArgumentException("The tiles have more than one " + mark + ". Mark one start.");
                return new Cell { X = tiles[y].IndexOf(mark), Y = y };
            }
            throw new ArgumentException("The map has no start.");
        }
    }
}
