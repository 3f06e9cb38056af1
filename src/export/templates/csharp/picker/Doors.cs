using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>Decides what each doorway holds.</summary>
    sealed class Doors
    {
        // Of two doorways that hold one door between them, the one with the earlier claim decides.
        enum Claim { Entrance, Locked, Open, Door }

        static readonly string[] Facings = { "north", "east", "south", "west" };
        readonly Survey map;
        readonly int final;
        readonly DoorOptions options;
        readonly Dictionary<Gap, string> roleLocks = new Dictionary<Gap, string>();
        // The doorways that hold a door, each with its lock.
        readonly Dictionary<Gap, string> hung = new Dictionary<Gap, string>();

        public Doors(Survey map, int final, Placement placement, DoorOptions options)
        {
            if (!(options.Clearance >= 0 && options.CellSize > options.Clearance)) throw new ArgumentException("The cell size must be larger than the door clearance.");
            if (options.Doors.Values.Any(state => state != "open" && state != "door")) throw new ArgumentException("A door state is \"open\" or \"door\".");
            this.map = map;
            this.final = final;
            this.options = options;
            foreach (Placement.Lock own in placement?.Locks ?? new List<Placement.Lock>())
                foreach (Gap gap in own.Gaps) roleLocks[gap] = own.Key;
        }

        public List<Doorway> Place(Sealing sealing)
        {
            Dungeon dungeon = map.Dungeon;
            HashSet<Gap> walled = sealing?.Gaps ?? new HashSet<Gap>();
            Hang(map.Layout.Gaps.FindAll(gap => gap.Sound && !walled.Contains(gap)));
            var doorCells = new HashSet<int>(hung.Keys.Select(gap => gap.First));
            List<Doorway> doorways = map.Layout.Gaps.ConvertAll(gap => new Doorway
            {
                Room = dungeon.Rooms[gap.Room].Id, X = dungeon.XOf(gap.First), Y = dungeon.YOf(gap.First), Width = gap.Width,
                Facing = Facings[gap.Side], Sound = gap.Sound, Entrance = IsEntrance(gap),
                State = walled.Contains(gap) ? "sealed" : hung.ContainsKey(gap) ? "door" : "open",
                Lock = hung.ContainsKey(gap) ? hung[gap] : null,
                Door = hung.ContainsKey(gap) ? DoorIn(gap, doorCells) : null,
            });
            doorways.AddRange((sealing?.SecretDoors ?? new List<int[]>()).Select(secret => new Doorway
            {
                Room = dungeon.Rooms[final].Id, X = dungeon.XOf(secret[0]), Y = dungeon.YOf(secret[0]), Width = 1,
                Facing = Facings[secret[1]], Sound = true, State = "sealed", Secret = true,
            }));
            return doorways;
        }

        // Doorways that share their cells, or lie back to back, hold one door. Two different locks keep a door each.
        void Hang(List<Gap> gaps)
        {
            Dictionary<int, Gap> byPlace = gaps.ToDictionary(gap => 4 * gap.First + gap.Side);
            var settled = new HashSet<Gap>();
            foreach (Gap gap in gaps.Where(own => !settled.Contains(own)))
            {
                Gap other;
                int facing = (gap.Side + 2) % 4;
                if (!byPlace.TryGetValue(4 * gap.First + facing, out other)) byPlace.TryGetValue(4 * (gap.First - gap.Inward) + facing, out other);
                string key = LockOf(gap), otherKey = other == null ? null : LockOf(other);
                bool shares = other != null && other.Width == gap.Width && (key == null || otherKey == null || key == otherKey);
                if (shares) settled.Add(other);
                Gap first = shares && ClaimOf(other) < ClaimOf(gap) ? other : gap;
                if (ClaimOf(first) != Claim.Open) hung[first] = key ?? (shares ? otherKey : null);
            }
        }

        bool IsEntrance(Gap gap) { return final >= 0 && gap == map.Entrances[final]; }

        string LockOf(Gap gap) { return roleLocks.ContainsKey(gap) ? roleLocks[gap] : Placement.OwnLockOf(map, gap); }

        Claim ClaimOf(Gap gap)
        {
            if (IsEntrance(gap)) return Claim.Entrance;
            if (LockOf(gap) != null) return Claim.Locked;
            if (gap.Room == final) return gap.Thoroughfare ? Claim.Open : Claim.Door;
            string state, type = gap.Room == map.Dungeon.Start ? "start" : Dungeon.Name(map.Dungeon.Rooms[gap.Room].Type) ?? "default";
            if (!options.Doors.TryGetValue(type, out state) && (type == "start" || !options.Doors.TryGetValue("default", out state)))
                state = type == "start" ? "open" : "door";
            return state == "open" ? Claim.Open : Claim.Door;
        }

        Door DoorIn(Gap gap, HashSet<int> doorCells)
        {
            // A leaf sweeps a square of corridor behind its doorway, which must be free of walls, rooms and other doors.
            bool free = true;
            for (int swept = 0; free && swept < gap.Width * gap.Width; swept++)
            {
                int cell = gap.First - (1 + swept / gap.Width) * gap.Inward + swept % gap.Width * gap.Along;
                free = map.Layout.Cells[cell] > map.Count && !doorCells.Contains(cell);
            }
            double size = options.CellSize;
            return new Door
            {
                Centre = new Door.Point { X = Tidy(map.CentreX(gap) * size), Y = Tidy(map.CentreY(gap) * size) },
                Yaw = 90 * gap.Side,
                Swing = free ? "out" : "slide",
                Collider = new Door.Size { Width = Tidy(gap.Width * size - options.Clearance), Thickness = Tidy(0.1 * size) },
            };
        }

        static double Tidy(double metres) { return Math.Floor(metres * 1e6 + 0.5) / 1e6; }
    }
}
