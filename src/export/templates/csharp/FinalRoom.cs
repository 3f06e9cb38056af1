// Chooses a dungeon's final room exactly as "dungeon-tuner pick" does. It depends on no engine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    public sealed class Room
    {
        public string Id;
        /// <summary>The rooms that can be walked to without crossing a third. Listing a pair on one side is enough.</summary>
        public List<string> Neighbours = new List<string>();
        /// <summary>The floor, in whole cells; Y grows south. A plain graph leaves all four at 0.</summary>
        public int X, Y, Width, Height;
        public string Type;
        /// <summary>Its doorways. Give this if one corridor can serve three rooms or more.</summary>
        public int? WaysIn;
        /// <summary>False if it has an opening that can hold neither door nor wall.</summary>
        public bool Closable = true;
        /// <summary>The steps from the start's centre to its entrance. Without it, a goal on walks is unchecked.</summary>
        public int? Walk;
        public Dictionary<string, double> Values = new Dictionary<string, double>();
    }

    public sealed class Choice
    {
        /// <summary>Null when the start reaches no room.</summary>
        public string FinalRoom;
        /// <summary>The neighbour that the entrance faces. Wall up the final room's other doorways.</summary>
        public string EntranceFrom;
        public string Bucket;
        /// <summary>The goals that the final room misses. If there are any, make another map.</summary>
        public List<string> Missed = new List<string>();
        /// <summary>The goals that cannot be told from these rooms, and so played no part.</summary>
        public List<string> Unchecked = new List<string>();
        /// <summary>The conditions that no room met.</summary>
        public List<string> Skipped = new List<string>();
    }

    public static class FinalRoom
    {
        sealed class Condition { public string Text, Fact, Op; public double Value, Cost = 0; }
        // Terms stand in the order of the sum. A penalty's weight is negative.
        sealed class Term { public string Fact; public double Weight; public bool Scaled; }
        sealed class Bucket { public string Name; public int MinRooms; public Condition[] Rule; public Term[] Terms; }

        // <preset>
        static readonly string[] Special = { };
        static readonly string[] Needed = { };
        static readonly string[] NeedRectangles = { };
        static readonly Condition[] Goals = { };
        static readonly Bucket[] Buckets = { };
        // </preset>

        /// <summary>The order of the rooms settles ties, so keep the order in which the maps were tuned.</summary>
        public static Choice Pick(IList<Room> rooms, string startId)
        {
            var map = new Survey(rooms, startId);
            Bucket bucket = Buckets.Last(b => rooms.Count >= b.MinRooms);
            var choice = new Choice { Bucket = bucket.Name };
            Func<string, bool> lacks = fact => new[] {"doorFaults", "rooms", "loops", "deadEnds", "deepest", "meanArea", "stubs", "twinDoors"}.Contains(fact)
                || (rooms[0].Width == 0 && NeedRectangles.Contains(fact))
                || (fact.StartsWith("walk", StringComparison.Ordinal) && rooms.All(room => room.Walk == null));
            string lacking = bucket.Rule.Select(condition => condition.Fact).Concat(Needed).FirstOrDefault(lacks);
            if (lacking != null) throw new ArgumentException("The preset needs " + lacking + ", which cannot be told from these rooms.");
            choice.Unchecked.AddRange(Goals.Where(goal => lacks(goal.Fact)).Select(goal => goal.Text));
            Condition[] goals = Array.FindAll(Goals, goal => !lacks(goal.Fact));
            var costs = new double[rooms.Count];
            foreach (Condition goal in goals)
            {
                double[] values = map.Measure(goal.Fact);
                for (int room = 0; room < rooms.Count; room++) costs[room] += Holds(values[room], goal) ? 0 : goal.Cost;
            }

            List<int> eligible = map.Candidates();
            foreach (Condition condition in bucket.Rule)
            {
                if (condition.Fact == "goals")
                {
                    double least = eligible.Count > 0 ? eligible.Min(room => costs[room]) : 0;
                    eligible.RemoveAll(room => costs[room] > least);
                    continue;
                }
                double[] values = map.Measure(condition.Fact);
                List<int> passing = eligible.FindAll(room => Holds(values[room], condition));
                if (passing.Count > 0) eligible = passing;
                else if (eligible.Count > 0) choice.Skipped.Add(condition.Text);
            }
            if (eligible.Count == 0)
            {
                choice.Missed.AddRange(goals.Select(goal => goal.Text));
                return choice;
            }

            var scores = new double[rooms.Count];
            foreach (Term term in bucket.Terms)
            {
                double[] values = map.Measure(term.Fact);
                if (term.Scaled) values = ShareOfLargest(values);
                // Multiplied in a pass of its own, so that no compiler fuses it with the sum and rounds differently.
                double[] weighted = Array.ConvertAll(values, value => value * term.Weight);
                foreach (int room in eligible) scores[room] += weighted[room];
            }
            int final = eligible.Aggregate((best, room) => scores[room] > scores[best] ? room : best);
            choice.FinalRoom = rooms[final].Id;
            choice.EntranceFrom = rooms[map.Parent(final)].Id;
            choice.Missed.AddRange(goals.Where(goal => !Holds(map.Measure(goal.Fact)[final], goal)).Select(goal => goal.Text));
            return choice;
        }

        static bool Holds(double actual, Condition condition)
        {
            if (actual == condition.Value) return condition.Op.Length == 2;
            return condition.Op[0] == (actual > condition.Value ? '>' : '<');
        }

        static double[] ShareOfLargest(double[] values)
        {
            double largest = values.Max(value => double.IsInfinity(value) ? 0 : Math.Abs(value));
            return Array.ConvertAll(values, value => double.IsInfinity(value) ? 1 : largest > 0 ? value / largest : 0);
        }

        // In here a room is its position in the list.
        sealed class Survey
        {
            readonly IList<Room> rooms;
            readonly int start;
            readonly int[][] neighbours;
            readonly int[] depth;
            // The reachable rooms, nearest first.
            readonly List<int> order;

            public Survey(IList<Room> rooms, string startId)
            {
                this.rooms = rooms;
                Dictionary<string, int> positions = Enumerable.Range(0, rooms.Count).ToDictionary(room => rooms[room].Id);
                Func<string, int> find = id =>
                {
                    if (!positions.ContainsKey(id)) throw new ArgumentException("There is no room " + id + ".");
                    return positions[id];
                };
                SortedSet<int>[] sets = rooms.Select(room => new SortedSet<int>()).ToArray();
                for (int room = 0; room < rooms.Count; room++)
                {
                    foreach (int other in rooms[room].Neighbours.Select(find))
                    {
                        if (other == room) continue;
                        sets[room].Add(other);
                        sets[other].Add(room);
                    }
                }
                neighbours = Array.ConvertAll(sets, set => set.ToArray());
                start = find(startId);
                order = new List<int> { start };
                depth = Spread(order);
            }

            // Hops from the nearest room in the queue, which grows to all that are reached; -1 for the others.
            int[] Spread(List<int> queue)
            {
                int[] hops = Enumerable.Repeat(-1, rooms.Count).ToArray();
                foreach (int room in queue) hops[room] = 0;
                for (int next = 0; next < queue.Count; next++)
                {
                    foreach (int other in neighbours[queue[next]])
                    {
                        if (hops[other] >= 0) continue;
                        hops[other] = hops[queue[next]] + 1;
                        queue.Add(other);
                    }
                }
                return hops;
            }

            // The earliest neighbour that is one hop nearer the start.
            public int Parent(int room)
            {
                return neighbours[room].First(other => depth[other] == depth[room] - 1);
            }

            // The reachable rooms, but for the start, whose removal cuts no other room off: a search for cut vertices.
            public List<int> Candidates()
            {
                int[] found = new int[rooms.Count], earliest = new int[rooms.Count], tried = new int[rooms.Count];
                var cuts = new bool[rooms.Count];
                var path = new Stack<int>(new[] { start });
                int clock = found[start] = earliest[start] = 1;
                while (path.Count > 0)
                {
                    int room = path.Peek();
                    if (tried[room] < neighbours[room].Length)
                    {
                        int next = neighbours[room][tried[room]++];
                        if (found[next] > 0) earliest[room] = Math.Min(earliest[room], found[next]);
                        else
                        {
                            found[next] = earliest[next] = ++clock;
                            path.Push(next);
                        }
                    }
                    else if (path.Pop() != start)
                    {
                        int above = path.Peek();
                        if (earliest[room] >= found[above]) cuts[above] = true;
                        earliest[above] = Math.Min(earliest[above], earliest[room]);
                    }
                }
                return Enumerable.Range(0, rooms.Count).Where(room => found[room] > 0 && !cuts[room] && room != start).ToList();
            }

            // A fact's value for each room.
            public double[] Measure(string fact)
            {
                switch (fact)
                {
                    case "depth": return Each(room => depth[room]);
                    case "depthShare": return ShareOfLargest(Measure("depth"));
                    case "depthPerRoom": return Each(room => (double)depth[room] / rooms.Count);
                    case "leaf": return Each(room => neighbours[room].Length <= 1 || rooms[room].WaysIn <= 1 ? 1 : 0);
                    case "turns": return Turns();
                    case "turniness":
                        double[] turns = Turns();
                        return Each(room => depth[room] < 2 ? 0 : turns[room] / (depth[room] - 1));
                    case "area": return Each(room => (double)rooms[room].Width * rooms[room].Height);
                    case "areaShare": return ShareOfLargest(Measure("area"));
                    case "narrowSide": return Each(room => Math.Min(rooms[room].Width, rooms[room].Height));
                    case "special": return Each(room => IsSpecial(room) ? 1 : 0);
                    case "specialDistance":
                        return Array.ConvertAll(Spread(order.FindAll(IsSpecial)), hops => hops < 0 ? double.PositiveInfinity : hops);
                    case "nearSpecial":
                        return Array.ConvertAll(Measure("specialDistance"), hops => Math.Min(1, Math.Max(0, (4 - hops) / 3)));
                    case "closable": return Each(room => rooms[room].Closable ? 1 : 0);
                    case "beeline":
                        return Each(room => Math.Sqrt(East(start, room) * East(start, room) + South(start, room) * South(start, room)));
                    case "walk": return Each(room => rooms[room].Walk ?? 0);
                    case "walkShare": return ShareOfLargest(Measure("walk"));
                    case "unreachable": return Each(room => rooms.Count - order.Count);
                    default:
                        return Each(room => rooms[room].Values.FirstOrDefault(v => "values." + v.Key.ToLowerInvariant() == fact).Value);
                }
            }

            double[] Each(Func<int, double> value) { return Enumerable.Range(0, rooms.Count).Select(value).ToArray(); }
            bool IsSpecial(int room) { return Special.Contains((rooms[room].Type ?? "").Trim().ToLowerInvariant()); }
            double East(int from, int to) { return rooms[to].X - rooms[from].X + (rooms[to].Width - rooms[from].Width) / 2.0; }
            double South(int from, int to) { return rooms[to].Y - rooms[from].Y + (rooms[to].Height - rooms[from].Height) / 2.0; }

            double[] Turns()
            {
                var turns = new double[rooms.Count];
                var heading = new char[rooms.Count];
                foreach (int room in order.Skip(1))
                {
                    int from = Parent(room);
                    double east = East(from, room), south = South(from, room);
                    heading[room] = Math.Abs(east) >= Math.Abs(south) ? (east >= 0 ? 'E' : 'W') : (south > 0 ? 'S' : 'N');
                    turns[room] = turns[from] + (depth[room] > 1 && heading[room] != heading[from] ? 1 : 0);
                }
                return turns;
            }
        }
    }
}
