using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    // The map as cells, with a solid rim.
    sealed partial class Dungeon
    {
        public const int Solid = 0, Loose = -1;

        /// <summary>A room's position plus one, Loose for other floor, or Solid. Null for a map without floor.</summary>
        public int[] Cells;
        /// <summary>How a position changes with a step north, east, south and west.</summary>
        public int[] Steps;
        /// <summary>Each room's true cells, in reading order, and the box around them.</summary>
        public List<int>[] CellsOf;
        public readonly Box[] Boxes;
        /// <summary>The cells of secret doors and locks, which are Solid in Cells.</summary>
        public readonly SortedDictionary<int, Gate> Gates = new SortedDictionary<int, Gate>();
        public readonly List<int> Exits = new List<int>();
        /// <summary>Pairs of rooms whose floors run into each other, and those of a grid of screens that share an edge.</summary>
        public readonly HashSet<long> Openings = new HashSet<long>(), Screens = new HashSet<long>();
        Box ground;

        public int At(int x, int y) { return (y - ground.Y) * ground.Width + x - ground.X; }
        public int XOf(int cell) { return ground.X + cell % ground.Width; }
        public int YOf(int cell) { return ground.Y + cell / ground.Width; }
        public static long Pair(int a, int b) { return (long)Math.Min(a, b) << 32 | (uint)Math.Max(a, b); }

        public List<int> CellsIn(Box box)
        {
            var cells = new List<int>(box.Width * box.Height);
            for (int y = box.Y; y < box.Y + box.Height; y++)
                for (int x = box.X; x < box.X + box.Width; x++) cells.Add(At(x, y));
            return cells;
        }

        // Sizes the ground. Until it is painted, Cells holds the floor of the tiles alone.
        void LayOut(List<Corridor> corridors, List<MapDoor> doors)
        {
            List<MapDoor> marked = doors.FindAll(door => Name(door.Type) == "exit" || Gate.Of(door.Type, door.Lock) != null);
            List<Box> boxes = Rooms.Select(BoundsOf).ToList();
            if (tiles.Count > 0)
            {
                var all = new Box { Width = tiles.Max(row => row.Length), Height = tiles.Count };
                int stray = boxes.FindIndex(box => box.X < 0 || box.Y < 0 || box.X + box.Width > all.Width || box.Y + box.Height > all.Height);
                if (stray >= 0) throw new ArgumentException("Room " + Rooms[stray].Id + " lies outside the tiles.");
                boxes.Add(all);
            }
            boxes.AddRange(corridors.SelectMany(corridor => Listed(corridor.Segments)));
            boxes.AddRange(marked.Select(door => new Box { X = door.X, Y = door.Y, Width = 1, Height = 1 }));
            Box inner = Around(boxes);
            if ((long)inner.Width * inner.Height > 16000000) throw new ArgumentException("The map spans more than 16 million cells.");
            ground = new Box { X = inner.X - 1, Y = inner.Y - 1, Width = inner.Width + 2, Height = inner.Height + 2 };
            Steps = new[] { -ground.Width, 1, ground.Width, -1 };
            Cells = new int[ground.Width * ground.Height];
            for (int y = 0; y < tiles.Count; y++)
            {
                string row = tiles[y];
                for (int x = 0; x < row.Length; x++)
                    if (row[x] != '#' && row[x] != ' ') Cells[At(x, y)] = Loose;
            }
            foreach (MapDoor door in marked)
            {
                if (Name(door.Type) == "exit") Exits.Add(At(door.X, door.Y));
                else Gates[At(door.X, door.Y)] = Gate.Of(door.Type, door.Lock);
            }
        }

        void Paint()
        {
            List<int>[] given = Rooms.Select(GivenCells).ToArray();
            CellsOf = given.Select((cells, room) => TrueCells(cells, Listed(Rooms[room].Parts).Count < 2)).ToArray();
            for (int room = 0; room < Rooms.Count; room++)
            {
                foreach (int cell in CellsOf[room])
                {
                    if (Cells[cell] > 0)
                        throw new ArgumentException("Rooms " + Rooms[Cells[cell] - 1].Id + " and " + Rooms[room].Id + " overlap at (" + XOf(cell) + ", " + YOf(cell) + ").");
                    Cells[cell] = room + 1;
                }
                if (CellsOf[room].Count < Boxes[room].Width * Boxes[room].Height)
                    Boxes[room] = Around(CellsOf[room].ConvertAll(cell => new Box { X = XOf(cell), Y = YOf(cell), Width = 1, Height = 1 }));
            }
            // A room's stray pieces are passage. Tiles say so by themselves.
            for (int room = 0; tiles.Count == 0 && room < Rooms.Count; room++)
                if (given[room].Count > CellsOf[room].Count) given[room].ForEach(Dig);
            foreach (Box segment in Ways.Where(way => way.Gate == null).SelectMany(way => way.Segments))
            {
                foreach (int cell in CellsIn(segment))
                {
                    Dig(cell);
                    // A segment that crosses from one room straight into another cuts the wall between them.
                    if (XOf(cell) > segment.X) Join(Openings, cell - 1, cell);
                    if (YOf(cell) > segment.Y) Join(Openings, cell - ground.Width, cell);
                }
            }
            Exits.ForEach(Dig);
            // A secret or locked corridor is so wherever no other floor lies.
            foreach (Way way in Ways.Where(own => own.Gate != null))
                foreach (int cell in way.Segments.SelectMany(CellsIn))
                    if (Cells[cell] == Solid && !Gates.ContainsKey(cell)) Gates[cell] = way.Gate;
            foreach (int cell in Gates.Keys.ToList())
            {
                if (Cells[cell] > 0) Gates.Remove(cell);
                else Cells[cell] = Solid;
            }
            if (tiles.Count == 0 && Ways.Count > 0) return;
            foreach (List<int> cells in CellsOf)
            {
                foreach (int cell in cells)
                {
                    Join(tiles.Count > 0 ? Openings : Screens, cell - 1, cell);
                    Join(tiles.Count > 0 ? Openings : Screens, cell - ground.Width, cell);
                }
            }
        }

        void Dig(int cell) { if (Cells[cell] == Solid) Cells[cell] = Loose; }

        void Join(HashSet<long> pairs, int a, int b)
        {
            if (Cells[a] > 0 && Cells[b] > 0 && Cells[a] != Cells[b]) pairs.Add(Pair(Cells[a] - 1, Cells[b] - 1));
        }

        List<int> GivenCells(Room room)
        {
            return Listed(room.Parts).Count > 0 ? room.Parts.SelectMany(CellsIn).Distinct().OrderBy(cell => cell).ToList() : CellsIn(room);
        }

        // The floor among a room's cells, or all of them if none is floor. If that falls apart, the largest piece.
        List<int> TrueCells(List<int> given, bool rectangle)
        {
            List<int> cells = Gates.Count > 0 ? given.FindAll(cell => !Gates.ContainsKey(cell)) : given;
            List<int> floor = tiles.Count > 0 ? cells.FindAll(cell => Cells[cell] == Loose) : cells;
            cells = floor.Count > 0 ? floor : cells.Count > 0 ? cells : given;
            if (rectangle && cells.Count == given.Count) return cells;
            var left = new HashSet<int>(cells);
            var largest = new List<int>();
            foreach (int first in cells)
            {
                List<int> piece = Gather(first, left.Remove);
                if (piece.Count > largest.Count) largest = piece;
            }
            largest.Sort();
            return largest;
        }

        /// <summary>The cells that hang together with the first. The test must accept each cell only once.</summary>
        public List<int> Gather(int first, Func<int, bool> take)
        {
            var piece = new List<int>();
            if (take(first)) piece.Add(first);
            for (int next = 0; next < piece.Count; next++)
                foreach (int step in Steps)
                    if (take(piece[next] + step)) piece.Add(piece[next] + step);
            return piece;
        }

        // Every square of floor with this side is part of a room, and squares one step apart are part of the same.
        void FindRooms(int side)
        {
            // The side of the largest square of floor that ends at each cell.
            var squares = new int[Cells.Length];
            for (int cell = 0; cell < Cells.Length; cell++)
            {
                if (Cells[cell] == Loose && !Gates.ContainsKey(cell))
                    squares[cell] = 1 + Math.Min(squares[cell - 1], Math.Min(squares[cell - ground.Width], squares[cell - ground.Width - 1]));
            }
            var claimed = new HashSet<int>();
            Func<int, bool> take = cell =>
            {
                bool fits = squares[cell] >= side;
                squares[cell] = 0;
                return fits;
            };
            for (int first = 0; first < Cells.Length; first++)
            {
                if (squares[first] < side) continue;
                List<Box> parts = Gather(first, take)
                    .SelectMany(corner => CellsIn(new Box { X = XOf(corner) - side + 1, Y = YOf(corner) - side + 1, Width = side, Height = side }))
                    .Where(claimed.Add).Select(cell => new Box { X = XOf(cell), Y = YOf(cell), Width = 1, Height = 1 }).ToList();
                if (parts.Count > 0) Rooms.Add(new Room { Id = Rooms.Count.ToString(), Parts = parts });
            }
            if (Rooms.Count == 0) throw new ArgumentException("The tiles hold no room of " + side + " by " + side + " cells.");
        }

        // The room that holds a cell, or else the nearest by walking: the earliest, of several.
        int RoomNearest(Cell start)
        {
            bool within = Cells != null && start.X > ground.X && start.Y > ground.Y && start.X < ground.X + ground.Width - 1 && start.Y < ground.Y + ground.Height - 1;
            int first = within ? At(start.X, start.Y) : 0;
            if (!within || (Cells[first] == Solid && !Gates.ContainsKey(first))) throw new ArgumentException("The start is not on the floor.");
            foreach (bool throughGates in new[] { false, true })
            {
                var seen = new HashSet<int> { first };
                for (List<int> ring = seen.ToList(); ring.Count > 0;)
                {
                    if (ring.Any(cell => Cells[cell] > 0)) return ring.Where(cell => Cells[cell] > 0).Min(cell => Cells[cell]) - 1;
                    ring = ring.SelectMany(cell => Steps.Select(step => cell + step))
                        .Where(cell => (Cells[cell] != Solid || (throughGates && Gates.ContainsKey(cell))) && seen.Add(cell)).ToList();
                }
            }
            throw new ArgumentException("No room can be reached from the start.");
        }
    }
}
