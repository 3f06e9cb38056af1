using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>Where the roles and their locks go, for one final room.</summary>
    sealed class Placement
    {
        /// <summary>A room that a role locks, with its ways in from the start's side. Links are the rooms that they lead from.</summary>
        public sealed class Lock { public int Room; public string Key; public List<Gap> Gaps; public List<int> Links; public bool Secret; }

        /// <summary>The final room's, and then each role's. One that could not be filled has none.</summary>
        public readonly List<List<int>> Rooms = new List<List<int>>();
        public readonly List<Lock> Locks = new List<Lock>();
        readonly Survey map;
        readonly int final;
        readonly string[] holds;

        public bool Complete { get { return Rooms.All(rooms => rooms.Count > 0); } }

        public Placement(Survey map, int final)
        {
            this.map = map;
            this.final = final;
            holds = new string[map.Count];
            Rooms.Add(new List<int> { final });
            foreach (Preset.Role role in Preset.Roles) Rooms.Add(Fill(role) ?? new List<int>());
        }

        /// <summary>The key that a doorway needs by the map's own locks. A lock on only some of its cells can be walked round.</summary>
        public static string OwnLockOf(Survey map, Gap gap)
        {
            if (map.Keys.Count == 0) return null;
            List<string> locks = gap.Cells.Select(cell => map.Shut.GateOf(map.Shut.AreaAt(cell))?.Lock).Distinct().ToList();
            return locks.Count == 1 ? locks[0] : null;
        }

        List<int> Fill(Preset.Role role)
        {
            var named = role.Goals.Select(goal => goal.Of).Concat(role.Prefer.Select(term => term.Of)).Concat(new[] { role.Opens });
            if (named.Any(of => of >= 0 && Rooms[of].Count == 0)) return null;
            double[] special = map.Fact("special");
            List<int> left = Enumerable.Range(0, map.Count).Where(room => map.Depth[room] > 0 && special[room] == 0).Except(Rooms.SelectMany(taken => taken)).ToList();
            foreach (Preset.Condition goal in role.Goals)
            {
                double[] values = Measure(goal.Fact, goal.Of);
                left.RemoveAll(room => !goal.Holds(values[room]));
            }
            if (left.Count < role.Count) return null;
            List<Lock> locks = role.Opens < 0 ? new List<Lock>() : Rooms[role.Opens].ConvertAll(room => LockOn(room, role.Name));
            if (locks.Count > 0)
            {
                if (!locks.All(CanBeShut)) return null;
                // The key must lie where it can be fetched while its own lock is shut.
                var needs = new string[map.Count];
                foreach (Lock own in Locks.Concat(locks)) needs[own.Room] = own.Key.ToLowerInvariant();
                bool[] reached = map.Shut.Explore(new HashSet<string>(), false, Sealing.WallsOf(map, final), needs, holds);
                left.RemoveAll(room => !reached[room]);
                if (left.Count < role.Count) return null;
            }
            List<int> chosen = Picker.Best(left, role.Count, role.Prefer, term => Measure(term.Fact, term.Of));
            Locks.AddRange(locks);
            if (locks.Count > 0) foreach (int room in chosen) holds[room] = role.Name.ToLowerInvariant();
            return chosen;
        }

        double[] Measure(string fact, int of)
        {
            if (of < 0) return map.Fact(fact);
            List<int> others = Rooms[of];
            if (fact == "behind") return map.Behind(others);
            List<int[]> hops = others.ConvertAll(other => map.Spread(new List<int> { other }));
            return map.Each(room =>
            {
                if (map.Depth[room] < 0) return 0;
                int nearest = 0;
                for (int other = 1; other < others.Count; other++)
                    if (hops[other][room] < hops[nearest][room]) nearest = other;
                return hops[nearest][room] + (fact == "detour" ? map.Depth[room] - map.Depth[others[nearest]] : 0);
            });
        }

        bool CanBeShut(Lock own)
        {
            Func<Gap, bool> isTaken = gap => OwnLockOf(map, gap) != null || Locks.Any(other => other.Gaps.Any(taken => taken.First == gap.First));
            return map.Fact("closable")[own.Room] == 1 && !own.Secret && !own.Gaps.Any(isTaken);
        }

        Lock LockOn(int room, string key)
        {
            var own = new Lock { Room = room, Key = key, Gaps = new List<Gap>(), Links = new List<int>() };
            if (room == final)
            {
                if (map.Entrances[room] != null) own.Gaps.Add(map.Entrances[room]);
                else own.Links.Add(map.Parent[room]);
                return own;
            }
            Layout layout = map.Layout;
            bool[] outside = layout.Flood(map.Dungeon.Start, area => area == room);
            List<int> ways = layout.Neighbours[room].FindAll(area => outside[area]);
            own.Gaps = layout.Gaps.FindAll(gap => gap.Room == room && outside[gap.Passage]);
            own.Links = ways.Where(way => way >= layout.FirstLink && way < layout.FirstGate).Select(way => layout.Neighbours[way].Sum() - room).OrderBy(from => from).ToList();
            own.Secret = ways.Any(way => way >= layout.FirstGate);
            return own;
        }
    }
}
