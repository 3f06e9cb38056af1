using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>A doorway: a longest straight run of passage cells along one side of a room.</summary>
    sealed class Gap
    {
        /// <summary>Side is the way into the room, clockwise from north. Inward and Along are steps on the floor.</summary>
        public int Room, Passage, First, Width, Side, Inward, Along;
        /// <summary>Sound is solid beyond both ends. In a thoroughfare two ways meet, so a wall could cut something off.</summary>
        public bool Sound, Thoroughfare;

        public IEnumerable<int> Cells { get { return Enumerable.Range(0, Width).Select(at => First + at * Along); } }
    }

    /// <summary>How a map hangs together, as a graph of areas: rooms, passages, openings, links and shut gates, in that order.</summary>
    sealed class Layout
    {
        public readonly List<List<int>> Neighbours = new List<List<int>>();
        public readonly int FirstOpening, FirstLink, FirstGate;
        /// <summary>By room, and then in reading order.</summary>
        public readonly List<Gap> Gaps = new List<Gap>();
        /// <summary>The areas that hold an exit.</summary>
        public readonly HashSet<int> Exits = new HashSet<int>();
        /// <summary>Each gate's cells; none for a link.</summary>
        public readonly Dictionary<int, List<int>> GateCells = new Dictionary<int, List<int>>();
        /// <summary>Each cell's area plus one, or Solid. Gates are Solid here.</summary>
        public readonly int[] Cells;
        readonly List<Gate> gates = new List<Gate>();
        readonly Dictionary<int, int> gateAreas = new Dictionary<int, int>();
        readonly Dungeon dungeon;
        readonly int rooms;

        /// <summary>Secret doors are shut, and so is every lock but those that the keys open.</summary>
        public Layout(Dungeon dungeon, HashSet<string> keys)
        {
            this.dungeon = dungeon;
            rooms = dungeon.Rooms.Count;
            for (int room = 0; room < rooms; room++) Neighbours.Add(new List<int>());
            var shut = new HashSet<int>(dungeon.Gates.Where(gate => gate.Value.IsShut(keys)).Select(gate => gate.Key));
            if (dungeon.Cells != null)
            {
                Cells = (int[])dungeon.Cells.Clone();
                foreach (int cell in dungeon.Gates.Keys.Except(shut)) Cells[cell] = Dungeon.Loose;
                for (int cell = Array.IndexOf(Cells, Dungeon.Loose); cell >= 0; cell = Array.IndexOf(Cells, Dungeon.Loose, cell)) AddPassage(cell);
                Gaps = Gaps.OrderBy(gap => (long)gap.Room << 32 | (uint)(4 * gap.First + gap.Side)).ToList();
                if (shut.Count + dungeon.Exits.Count > 0) foreach (Gap gap in Gaps) gap.Thoroughfare |= MeetsGateOrExit(gap, shut);
            }
            FirstOpening = Neighbours.Count;
            foreach (long pair in dungeon.Openings) AddArea(new[] { (int)(pair >> 32), (int)pair });
            FirstLink = Neighbours.Count;
            List<Dungeon.Way> links = dungeon.Ways.FindAll(way => way.Segments.Count == 0 && way.From != way.To);
            Func<Dungeon.Way, bool> isShut = way => way.Gate != null && way.Gate.IsShut(keys);
            foreach (long pair in dungeon.Screens.Union(links.Where(way => !isShut(way)).Select(way => Dungeon.Pair(way.From, way.To))))
                AddArea(new[] { (int)(pair >> 32), (int)pair });
            FirstGate = Neighbours.Count;
            foreach (Dungeon.Way way in links.Where(isShut)) AddGate(way.Gate, new List<int>(), new[] { way.From, way.To });
            foreach (int first in dungeon.Gates.Keys.Where(shut.Contains))
            {
                // Cells side by side that open alike are one wide door.
                Gate gate = dungeon.Gates[first];
                List<int> cells = dungeon.Gather(first, cell =>
                    shut.Contains(cell) && dungeon.Gates[cell].Secret == gate.Secret && dungeon.Gates[cell].Lock == gate.Lock && shut.Remove(cell));
                cells.Sort();
                AddGate(gate, cells, cells.SelectMany(cell => dungeon.Steps.Select(step => AreaAt(cell + step))).Where(area => area >= 0));
            }
            Exits.UnionWith(dungeon.Exits.Select(AreaAt).Where(area => area >= 0));
        }

        /// <summary>-1 for a cell that is solid.</summary>
        public int AreaAt(int cell) { return gateAreas.ContainsKey(cell) ? gateAreas[cell] : Cells[cell] - 1; }

        /// <summary>Null for an area that is no gate.</summary>
        public Gate GateOf(int area) { return area >= FirstGate ? gates[area - FirstGate] : null; }

        public List<int> RoomsOn(int area) { return area < rooms ? new List<int> { area } : Neighbours[area].FindAll(next => next < rooms); }

        /// <summary>The areas that can be reached from the origin without entering a barred one.</summary>
        public bool[] Flood(int origin, Func<int, bool> barred)
        {
            var reached = new bool[Neighbours.Count];
            reached[origin] = true;
            for (var open = new Stack<int>(new[] { origin }); open.Count > 0;)
            {
                foreach (int next in Neighbours[open.Pop()])
                {
                    if (reached[next] || barred(next)) continue;
                    reached[next] = true;
                    open.Push(next);
                }
            }
            return reached;
        }

        /// <summary>
        /// All that can be reached from the start, adding the keys on the way to those in hand. By room, needs is a
        /// further key that it takes to enter, and holds a further one that lies there.
        /// </summary>
        public bool[] Explore(HashSet<string> keys, bool secrets, Func<int, int, bool> walled = null, string[] needs = null, string[] holds = null)
        {
            for (;;)
            {
                var reached = new bool[Neighbours.Count];
                reached[dungeon.Start] = true;
                var wanted = new List<string>();
                for (var open = new Stack<int>(new[] { dungeon.Start }); open.Count > 0;)
                {
                    int area = open.Pop();
                    if (area < rooms) foreach (string key in Dungeon.Listed(dungeon.Rooms[area].Keys)) keys.Add(Dungeon.Name(key));
                    if (area < rooms && holds != null && holds[area] != null) keys.Add(holds[area]);
                    foreach (int next in Neighbours[area])
                    {
                        Gate gate = GateOf(next);
                        if (reached[next] || (gate != null && gate.Secret && !secrets) || (walled != null && walled(area, next))) continue;
                        string key = next < rooms ? needs?[next] : gate?.Lock;
                        reached[next] = key == null || keys.Contains(key);
                        if (reached[next]) open.Push(next);
                        else wanted.Add(key);
                    }
                }
                if (!wanted.Any(keys.Contains)) return reached;
            }
        }

        int AddArea(IEnumerable<int> around)
        {
            var own = new List<int>();
            foreach (int other in around)
            {
                if (Neighbours[other].Count > 0 && Neighbours[other][Neighbours[other].Count - 1] == Neighbours.Count) continue;
                Neighbours[other].Add(Neighbours.Count);
                own.Add(other);
            }
            Neighbours.Add(own);
            return Neighbours.Count - 1;
        }

        void AddGate(Gate gate, List<int> cells, IEnumerable<int> around)
        {
            int area = AddArea(around);
            gates.Add(gate);
            GateCells[area] = cells;
            foreach (int cell in cells) gateAreas[cell] = area;
        }

        bool IsRoom(int label) { return label > 0 && label <= rooms; }

        void AddPassage(int first)
        {
            int label = Neighbours.Count + 1;
            var met = new List<int>();
            foreach (int cell in dungeon.Gather(first, own => Cells[own] == Dungeon.Loose && (Cells[own] = label) > 0))
            {
                for (int side = 0; side < 4; side++)
                {
                    int inward = dungeon.Steps[side], along = dungeon.Steps[1 + side % 2], room = Cells[cell + inward];
                    // A doorway is noted at its first cell only.
                    if (!IsRoom(room) || (Cells[cell - along] == label && Cells[cell - along + inward] == room)) continue;
                    var gap = new Gap { Room = room - 1, Passage = label - 1, First = cell, Side = side, Inward = inward, Along = along };
                    int end = cell, waysBehind = 0;
                    for (int before = Dungeon.Solid; Cells[end] == label && Cells[end + inward] == room; end += along, gap.Width++)
                    {
                        int behind = Cells[end - inward];
                        if (behind != Dungeon.Solid && (before == Dungeon.Solid || (IsRoom(behind) && IsRoom(before) && behind != before))) waysBehind++;
                        before = behind;
                    }
                    gap.Sound = Cells[cell - along] == Dungeon.Solid && Cells[end] == Dungeon.Solid;
                    gap.Thoroughfare = waysBehind > 1;
                    Gaps.Add(gap);
                    met.Add(gap.Room);
                }
            }
            AddArea(met);
        }

        // Exits and secret doors are ways too.
        bool MeetsGateOrExit(Gap gap, HashSet<int> shut)
        {
            List<int> behind = gap.Cells.Select(cell => cell - gap.Inward).ToList();
            if (shut.Contains(gap.First - gap.Along) || shut.Contains(gap.First + gap.Width * gap.Along) || (gap.Width > 1 && behind.Any(shut.Contains))) return true;
            bool leadsOn = Neighbours[gap.Passage].Count > 1 || behind.Any(cell => Cells[cell] != Dungeon.Solid || shut.Contains(cell));
            return leadsOn && gap.Cells.Any(dungeon.Exits.Contains);
        }
    }
}
