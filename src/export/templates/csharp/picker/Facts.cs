using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    // The facts. Each is worked out for all rooms when it is first asked for.
    sealed partial class Survey
    {
        readonly Dictionary<string, double[]> known = new Dictionary<string, double[]>();

        public double[] Fact(string name)
        {
            if (!known.ContainsKey(name)) known[name] = Measure(name);
            return known[name];
        }

        /// <summary>Whether this map cannot tell a fact.</summary>
        public bool Lacks(string fact)
        {
            if (!Dungeon.Geometry && Preset.NeedRectangles.Contains(fact)) return true;
            if (fact == "walk" || fact == "walkShare")
                return Dungeon.Floorless ? Dungeon.Rooms.All(room => room.Walk == null) : Layout.FirstGate > Layout.FirstLink;
            return Dungeon.Floorless && (fact == "doorFaults" || fact == "stubs" || fact == "twinDoors");
        }

        public static double[] ShareOfLargest(double[] values)
        {
            double largest = 0;
            foreach (double value in values)
                if (!double.IsInfinity(value)) largest = Math.Max(largest, Math.Abs(value));
            return Array.ConvertAll(values, value => double.IsInfinity(value) ? 1 : largest > 0 ? value / largest : 0);
        }

        public double[] Each(Func<int, double> value)
        {
            var values = new double[Count];
            for (int room = 0; room < Count; room++) values[room] = value(room);
            return values;
        }

        double[] All(double value) { return Each(room => value); }

        double[] Measure(string fact)
        {
            List<Room> rooms = Dungeon.Rooms;
            Box[] boxes = Dungeon.Boxes;
            int start = Dungeon.Start;
            switch (fact)
            {
                case "depth": return Each(room => Depth[room]);
                case "depthShare": return ShareOfLargest(Fact("depth"));
                case "depthPerRoom": return Each(room => (double)Depth[room] / Count);
                case "leaf": return Leaves();
                case "guards": return Each(room => Guards[room]);
                case "turns": return Turns();
                case "turniness": return Each(room => Depth[room] < 2 ? 0 : Fact("turns")[room] / (Depth[room] - 1));
                case "area": return Each(room => Dungeon.CellsOf?[room].Count ?? (double)boxes[room].Width * boxes[room].Height);
                case "areaShare": return ShareOfLargest(Fact("area"));
                case "narrowSide": return Each(NarrowSide);
                case "special": return Each(room => Preset.Special.Contains(Dungeon.Name(rooms[room].Type)) ? 1 : 0);
                case "specialDistance":
                    return Array.ConvertAll(Spread(Order.FindAll(room => Fact("special")[room] == 1)), hops => hops < 0 ? double.PositiveInfinity : hops);
                case "nearSpecial": return Array.ConvertAll(Fact("specialDistance"), hops => Math.Min(1, Math.Max(0, (4 - hops) / 3)));
                case "closable": return Dungeon.Floorless ? Each(room => rooms[room].Closable ? 1 : 0) : Closable();
                case "beeline": return Each(room => Math.Sqrt(East(start, room) * East(start, room) + South(start, room) * South(start, room)));
                case "walk": return Dungeon.Floorless ? Each(room => rooms[room].Walk ?? 0) : Walks();
                case "walkShare": return ShareOfLargest(Fact("walk"));
                case "marked": return Each(room => Dungeon.Name(rooms[room].Type) == "final" ? 1 : 0);
                case "unreachable": return All(Count - (Secretly?.Take(Count).Count(reached => reached) ?? Order.Count));
                case "doorFaults": return All(Layout.Gaps.Count(gap => !gap.Sound));
                case "rooms": return All(Count);
                case "loops":
                    var ways = Enumerable.Range(Count, Layout.FirstGate - Count).Select(Layout.RoomsOn);
                    return All(ways.Where(joined => joined.Count > 1 && Depth[joined[0]] >= 0).Sum(joined => joined.Count - 1) - Order.Count + 1);
                case "deadEnds": return All(Order.Sum(room => Fact("leaf")[room]));
                case "deepest": return All(Depth.Max());
                case "meanArea": return All(Fact("area").Sum() / Count);
                case "stubs": return All(Layout.Gaps.Count(gap => Layout.RoomsOn(gap.Passage).Count == 1 && !Layout.Exits.Contains(gap.Passage)));
                case "twinDoors":
                    List<long> pairs = Enumerable.Range(Count, Layout.FirstOpening - Count).Select(Layout.RoomsOn)
                        .Where(joined => joined.Count == 2).Select(joined => Dungeon.Pair(joined[0], joined[1])).ToList();
                    return All(pairs.Count - pairs.Distinct().Count());
            }
            if (!fact.StartsWith("values.", StringComparison.Ordinal)) throw new InvalidOperationException("There is no fact " + fact + ".");
            return Each(room => rooms[room].Values?.LastOrDefault(value => "values." + value.Key.ToLowerInvariant() == fact).Value ?? 0);
        }

        double East(int from, int to) { return Dungeon.Boxes[to].X - Dungeon.Boxes[from].X + (Dungeon.Boxes[to].Width - Dungeon.Boxes[from].Width) / 2.0; }
        double South(int from, int to) { return Dungeon.Boxes[to].Y - Dungeon.Boxes[from].Y + (Dungeon.Boxes[to].Height - Dungeon.Boxes[from].Height) / 2.0; }

        // At most one neighbour, or at most one way in.
        double[] Leaves()
        {
            var waysIn = new int[Count];
            foreach (Gap gap in Layout.Gaps) waysIn[gap.Room]++;
            for (int area = Layout.FirstOpening; area < Layout.FirstGate; area++)
                foreach (int room in Layout.RoomsOn(area)) waysIn[room]++;
            return Each(room =>
            {
                if (waysIn[room] <= 1 || (Dungeon.Floorless && Dungeon.Rooms[room].WaysIn <= 1)) return 1;
                int neighbour = -1;
                foreach (int way in Layout.Neighbours[room])
                {
                    foreach (int other in Layout.Neighbours[way])
                    {
                        if (way >= Layout.FirstGate || other >= Count || other == room || other == neighbour) continue;
                        if (neighbour >= 0) return 0;
                        neighbour = other;
                    }
                }
                return 1;
            });
        }

        double[] Turns()
        {
            var turns = new double[Count];
            var heading = new char[Count];
            foreach (int room in Order.Skip(1))
            {
                int from = Parent[room];
                double east = East(from, room), south = South(from, room);
                heading[room] = Math.Abs(east) >= Math.Abs(south) ? (east >= 0 ? 'E' : 'W') : (south > 0 ? 'S' : 'N');
                turns[room] = turns[from] + (Depth[room] > 1 && heading[room] != heading[from] ? 1 : 0);
            }
            return turns;
        }

        // The side of the largest square that fits.
        double NarrowSide(int room)
        {
            Box box = Dungeon.Boxes[room];
            if (Fact("area")[room] == (double)box.Width * box.Height) return Math.Min(box.Width, box.Height);
            var sides = new Dictionary<int, int>();
            Func<int, int> sideAt = cell => sides.ContainsKey(cell) ? sides[cell] : 0;
            int north = Dungeon.Steps[0];
            foreach (int cell in Dungeon.CellsOf[room]) sides[cell] = 1 + Math.Min(sideAt(cell - 1), Math.Min(sideAt(cell + north), sideAt(cell + north - 1)));
            return sides.Values.Max();
        }

        double[] Closable()
        {
            double[] closable = All(1);
            foreach (Gap gap in Layout.Gaps)
                if (!gap.Sound || gap.Thoroughfare) closable[gap.Room] = 0;
            foreach (long pair in Dungeon.Openings) closable[pair >> 32] = closable[(int)pair] = 0;
            // A secret door that cannot be walled up may lead into a room, into a passage of its own, or into what it guards.
            foreach (int gate in Layout.GateCells.Keys.Where(own => !Sealing.CanBeWalled(Layout, own)))
            {
                foreach (List<int> rooms in Layout.Neighbours[gate].Select(Layout.RoomsOn).Where(own => own.Count > 0))
                {
                    for (int room = rooms[0]; room >= 0 && room != Dungeon.Start; room = Parent[room])
                    {
                        double[] behind = Behind(new List<int> { room });
                        if (rooms.All(own => behind[own] == 1)) closable[room] = 0;
                    }
                }
            }
            return closable;
        }

        // The fewest steps from the start's centre to each room's entrance or, without one, to its nearest cell.
        double[] Walks()
        {
            Box box = Dungeon.Boxes[Dungeon.Start];
            int middleX = box.X + box.Width / 2, middleY = box.Y + box.Height / 2;
            int first = Dungeon.CellsOf[Dungeon.Start].OrderBy(cell => Math.Pow(Dungeon.XOf(cell) - middleX, 2) + Math.Pow(Dungeon.YOf(cell) - middleY, 2)).First();
            int[] cells = Layout.Cells, around = Dungeon.Steps;
            // One more than the steps, so that 0 can stand for a cell that has not been reached.
            var steps = new int[cells.Length];
            steps[first] = 1;
            for (var queue = new Queue<int>(new[] { first }); queue.Count > 0;)
            {
                int here = queue.Dequeue();
                foreach (int step in around)
                {
                    int next = here + step;
                    if (cells[next] == Dungeon.Solid || steps[next] > 0) continue;
                    bool betweenRooms = cells[next] != cells[here] && cells[next] <= Count && cells[here] <= Count;
                    if (betweenRooms && !Dungeon.Openings.Contains(Dungeon.Pair(cells[here] - 1, cells[next] - 1))) continue;
                    steps[next] = steps[here] + 1;
                    queue.Enqueue(next);
                }
            }
            return Each(room => Depth[room] <= 0 ? 0 : (Entrances[room]?.Cells ?? Dungeon.CellsOf[room]).Min(cell => steps[cell]) - 1);
        }
    }
}
