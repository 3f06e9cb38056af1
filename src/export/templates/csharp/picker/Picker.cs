using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>The rule, then the score, then the roles.</summary>
    sealed class Picker
    {
        /// <summary>Of the goals that the level misses.</summary>
        public readonly double Cost;
        readonly Survey map;
        readonly Level level = new Level();
        readonly Preset.Condition[] goals;
        readonly Placement placement;
        readonly int final = -1;

        public Picker(Survey map)
        {
            this.map = map;
            Preset.Bucket bucket = Preset.BucketFor(map.Count);
            level.Bucket = bucket.Name;
            goals = Array.FindAll(Preset.Goals, goal => !map.Dungeon.Floorless || !map.Lacks(goal.Fact));
            level.Unchecked.AddRange(Preset.Goals.Except(goals).Select(goal => goal.Text));
            string lacking = bucket.Rule.Concat(goals).Select(condition => condition.Fact).Concat(Preset.Needed).FirstOrDefault(map.Lacks);
            if (lacking != null) throw new ArgumentException("The preset needs " + lacking + ", which this map cannot tell.");

            List<int> eligible = map.Candidates(bucket.Guarding);
            foreach (Preset.Condition step in bucket.Rule.Where(own => eligible.Count > 0))
            {
                List<int> left = step.Fact == "goals" ? Cheapest(eligible) : eligible.FindAll(room => step.Holds(map.Fact(step.Fact)[room]));
                if (left.Count > 0) eligible = left;
                else level.Skipped.Add(step.Text);
            }
            if (eligible.Count > 0)
            {
                final = Best(eligible, 1, bucket.Terms, term => map.Fact(term.Fact))[0];
                placement = new Placement(map, final);
            }
            level.Missed.AddRange(goals.Where(goal => final < 0 || !goal.Holds(map.Fact(goal.Fact)[final])).Select(goal => goal.Text));
            for (int at = 0; at < Preset.Roles.Length; at++)
            {
                string name = Preset.Roles[at].Name;
                level.Roles[name] = placement?.Rooms[1 + at].ConvertAll(IdOf) ?? new List<string>();
                if (level.Roles[name].Count == 0) level.Missed.Add("role " + name);
            }
            Cost = final < 0 ? double.PositiveInfinity : GoalsCost(final) + (placement.Complete ? 0 : Preset.RolesCost);
        }

        /// <summary>The rooms with the highest sums, and the earliest on a tie.</summary>
        public static List<int> Best(List<int> rooms, int count, Preset.Term[] terms, Func<Preset.Term, double[]> measure)
        {
            var scores = new double[rooms.Count];
            foreach (Preset.Term term in terms.Where(own => own.Weight != 0))
            {
                double[] values = term.Scaled ? Survey.ShareOfLargest(measure(term)) : measure(term);
                // Multiplied in a pass of its own, so that no compiler fuses it with the sum and rounds differently.
                double[] weighted = Array.ConvertAll(values, value => value * term.Weight);
                for (int at = 0; at < rooms.Count; at++) scores[at] += weighted[rooms[at]];
            }
            return Enumerable.Range(0, rooms.Count).OrderByDescending(at => scores[at]).Take(count).Select(at => rooms[at]).ToList();
        }

        public Level Build(DoorOptions options)
        {
            for (int room = final; room >= 0; room = map.Parent[room]) level.MainPath.Insert(0, IdOf(room));
            level.Faults = Faults.Find(map, final);
            Sealing sealing = null;
            if (final >= 0)
            {
                level.FinalRoom = IdOf(final);
                level.EntranceFrom = IdOf(map.Parent[final]);
                sealing = new Sealing(map, final);
                level.Links.AddRange(sealing.Links.Select(link => new Link { From = IdOf(link[0]), To = IdOf(link[1]), State = "sealed" }));
                foreach (Placement.Lock own in placement.Locks)
                    level.Links.AddRange(own.Links.Select(from => new Link { From = IdOf(from), To = IdOf(own.Room), State = "door", Lock = own.Key }));
            }
            level.Doorways = new Doors(map, final, placement, options).Place(sealing);
            return level;
        }

        string IdOf(int room) { return map.Dungeon.Rooms[room].Id; }

        double GoalsCost(int room) { return goals.Sum(goal => goal.Holds(map.Fact(goal.Fact)[room]) ? 0 : goal.Cost); }

        // Trying the roles takes time, so it is done only for the rooms that could still come first.
        List<int> Cheapest(List<int> rooms)
        {
            Dictionary<int, double> costs = rooms.ToDictionary(room => room, GoalsCost);
            double least = double.PositiveInfinity;
            foreach (int room in rooms.OrderBy(own => costs[own]).ToList())
            {
                if (costs[room] <= least && Preset.Roles.Length > 0 && !new Placement(map, room).Complete) costs[room] += Preset.RolesCost;
                least = Math.Min(least, costs[room]);
            }
            return rooms.FindAll(room => costs[room] == least);
        }
    }
}
