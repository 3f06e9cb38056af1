using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>One map under study: its routes, and which rooms could be final.</summary>
    sealed partial class Survey
    {
        public readonly Dungeon Dungeon;
        /// <summary>In Layout the locks that can be opened are open. In Shut, none is.</summary>
        public readonly Layout Layout, Shut;
        /// <summary>The keys that can be fetched, and those that can be if secret doors are found.</summary>
        public readonly HashSet<string> Keys = new HashSet<string>(), SecretKeys = new HashSet<string>();
        /// <summary>The areas of Shut that can be reached if secret doors are found; null for a map with no gate.</summary>
        public readonly bool[] Secretly;
        /// <summary>The reachable rooms, nearest first.</summary>
        public readonly List<int> Order;
        /// <summary>Depth is -1 where unreachable. The parent is the earliest neighbour one hop nearer the start.</summary>
        public readonly int[] Depth, Parent, Guards;
        /// <summary>The doorway that each room would keep as the final room; null across an opening or a link.</summary>
        public readonly Gap[] Entrances;
        public readonly int Count;

        public Survey(Dungeon dungeon)
        {
            Dungeon = dungeon;
            Count = dungeon.Rooms.Count;
            Layout = Shut = new Layout(dungeon, Keys);
            if (Shut.GateCells.Count > 0)
            {
                Shut.Explore(Keys, false);
                Secretly = Shut.Explore(SecretKeys, true);
                if (Keys.Count > 0) Layout = new Layout(dungeon, Keys);
            }
            Order = new List<int> { dungeon.Start };
            Depth = Spread(Order);
            Parent = Enumerable.Repeat(-1, Count).ToArray();
            for (int area = Count; area < Layout.FirstGate; area++)
            {
                List<int> joined = Layout.RoomsOn(area);
                int nearest = -1;
                foreach (int room in joined)
                    if (nearest < 0 || Depth[room] < Depth[nearest] || (Depth[room] == Depth[nearest] && room < nearest)) nearest = room;
                foreach (int room in joined)
                    if (Depth[room] > Depth[nearest] && (Parent[room] < 0 || nearest < Parent[room])) Parent[room] = nearest;
            }
            Guards = CountGuarded();
            Entrances = new Gap[Count];
            foreach (Gap gap in Layout.Gaps)
            {
                if (Parent[gap.Room] < 0 || !Layout.Neighbours[Parent[gap.Room]].Contains(gap.Passage)) continue;
                Gap rival = Entrances[gap.Room];
                if (rival == null || (gap.Sound != rival.Sound ? gap.Sound : Remoteness(gap) < Remoteness(rival))) Entrances[gap.Room] = gap;
            }
        }

        /// <summary>Hops from the nearest room in the queue, which grows to all that are reached; -1 for the others.</summary>
        public int[] Spread(List<int> queue)
        {
            int[] hops = Enumerable.Repeat(-1, Count).ToArray();
            var crossed = new bool[Layout.FirstGate];
            foreach (int room in queue) hops[room] = 0;
            for (int next = 0; next < queue.Count; next++)
            {
                foreach (int way in Layout.Neighbours[queue[next]])
                {
                    if (way >= Layout.FirstGate || crossed[way]) continue;
                    crossed[way] = true;
                    foreach (int room in Layout.Neighbours[way])
                    {
                        if (room >= Count || hops[room] >= 0) continue;
                        hops[room] = hops[queue[next]] + 1;
                        queue.Add(room);
                    }
                }
            }
            return hops;
        }

        /// <summary>For each room, 1 if every way to it from the start passes one of these, or it is one.</summary>
        public double[] Behind(List<int> rooms)
        {
            bool[] reached = Layout.Flood(Dungeon.Start, area => area >= Layout.FirstGate || rooms.Contains(area));
            return Each(room => rooms.Contains(room) || (Depth[room] >= 0 && !reached[room]) ? 1 : 0);
        }

        /// <summary>The reachable rooms, but for the start, that cut nothing off: no room unless guarding, and no key.</summary>
        public List<int> Candidates(bool guarding)
        {
            return Enumerable.Range(0, Count).Where(room => Depth[room] > 0 && (guarding || Guards[room] == 0) && (Keys.Count == 0 || StaysSolvable(room))).ToList();
        }

        bool StaysSolvable(int final)
        {
            bool[] reached = Shut.Explore(new HashSet<string>(), false, Sealing.WallsOf(this, final));
            return Order.All(room => reached[room]);
        }

        /// <summary>The middle of a doorway, in cells.</summary>
        public double CentreX(Gap gap) { return Dungeon.XOf(gap.First) + (gap.Side % 2 == 0 ? gap.Width : 1) / 2.0; }
        public double CentreY(Gap gap) { return Dungeon.YOf(gap.First) + (gap.Side % 2 == 0 ? 1 : gap.Width) / 2.0; }

        double Remoteness(Gap gap)
        {
            Box parent = Dungeon.Boxes[Parent[gap.Room]];
            double east = CentreX(gap) - parent.X - parent.Width / 2.0, south = CentreY(gap) - parent.Y - parent.Height / 2.0;
            return east * east + south * south;
        }

        // For each room, how many others can be reached only through it: a depth-first search for cut vertices.
        int[] CountGuarded()
        {
            int areas = Layout.FirstGate, clock = 1;
            int[] found = new int[areas], earliest = new int[areas], tried = new int[areas], below = new int[areas], guarded = new int[Count];
            var path = new Stack<int>(new[] { Dungeon.Start });
            found[Dungeon.Start] = earliest[Dungeon.Start] = clock;
            while (path.Count > 0)
            {
                int area = path.Peek();
                if (tried[area] < Layout.Neighbours[area].Count)
                {
                    int next = Layout.Neighbours[area][tried[area]++];
                    if (next >= areas) continue;
                    if (found[next] > 0) earliest[area] = Math.Min(earliest[area], found[next]);
                    else
                    {
                        found[next] = earliest[next] = ++clock;
                        path.Push(next);
                    }
                }
                else if (path.Pop() != Dungeon.Start)
                {
                    int above = path.Peek(), beyond = below[area] + (area < Count ? 1 : 0);
                    below[above] += beyond;
                    if (above < Count && earliest[area] >= found[above]) guarded[above] += beyond;
                    earliest[above] = Math.Min(earliest[above], earliest[area]);
                }
            }
            return guarded;
        }
    }
}
