using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>What is walled up so that the entrance is the only way into the final room. What lies behind the room alone stays.</summary>
    sealed class Sealing
    {
        public readonly HashSet<Gap> Gaps;
        /// <summary>The secret doors that lead in from outside: each a cell, and the side on which the inside lies.</summary>
        public readonly List<int[]> SecretDoors = new List<int[]>();
        /// <summary>The links to drop: each the room outside and the room inside.</summary>
        public readonly List<int[]> Links;

        public Sealing(Survey map, int final)
        {
            Layout layout = map.Layout;
            Gap entrance = map.Entrances[final];
            Func<int, bool> isFinalOrGate = area => area == final || area >= layout.FirstGate;
            Func<int, bool> neverOpens = area => layout.GateOf(area)?.Lock != null && !map.SecretKeys.Contains(layout.GateOf(area).Lock);
            Func<bool[], bool> holdsSomething = areas => areas.Take(map.Count).Contains(true) || layout.Exits.Any(exit => areas[exit]);

            // What can plainly be reached only through the final room must stay so, even where a secret door leads there too.
            bool[] plainlyOutside = layout.Flood(map.Dungeon.Start, isFinalOrGate);
            var inside = new HashSet<int> { final };
            foreach (int next in layout.Neighbours[final].Where(area => !plainlyOutside[area] && area < layout.FirstGate))
            {
                bool[] behind = layout.Flood(next, isFinalOrGate);
                if (holdsSomething(behind)) inside.UnionWith(Enumerable.Range(0, behind.Length).Where(area => behind[area]));
            }
            bool[] outside = layout.Explore(new HashSet<string>(), true, (from, to) => inside.Contains(to));
            Func<int, bool> isBehind = area =>
                inside.Contains(area) || (!outside[area] && holdsSomething(layout.Flood(area, next => next == final || neverOpens(next))));

            List<Gap> own = layout.Gaps.FindAll(gap => gap.Room == final);
            Gaps = new HashSet<Gap>(own.Where(gap => gap != entrance && gap.Sound && !gap.Thoroughfare && !isBehind(gap.Passage)));
            // So is the far end of a passage that then leads nowhere.
            var deadEnds = new HashSet<int>(Gaps.Select(gap => gap.Passage).Where(passage =>
                layout.Neighbours[passage].Count <= 2 && !layout.Exits.Contains(passage) && layout.Neighbours[passage].All(next => next < map.Count)));
            deadEnds.ExceptWith(own.Except(Gaps).Select(gap => gap.Passage));
            if (deadEnds.Count > 0) Gaps.UnionWith(layout.Gaps.Where(gap => gap.Sound && deadEnds.Contains(gap.Passage)));

            var links = new SortedSet<long>();
            for (int area = layout.FirstLink; area < layout.Neighbours.Count; area++)
            {
                List<int> cells = area < layout.FirstGate ? new List<int>() : layout.GateCells[area];
                for (int end = 0; cells.Count == 0 && end < 2; end++)
                {
                    int from = layout.Neighbours[area][end], to = layout.Neighbours[area][1 - end];
                    bool isEntrance = entrance == null && to == final && from == map.Parent[final];
                    if (inside.Contains(to) && !isEntrance && !isBehind(from)) links.Add((long)from << 32 | (uint)to);
                }
                foreach (int cell in cells.Where(any => outside[area] && CanBeWalled(layout, area)))
                {
                    int side = Array.FindIndex(map.Dungeon.Steps, step => inside.Contains(layout.AreaAt(cell + step)));
                    if (side >= 0) SecretDoors.Add(new[] { cell, side });
                }
            }
            Links = links.Select(link => new[] { (int)(link >> 32), (int)link }).ToList();
        }

        /// <summary>Sealing a secret door that joins more than two areas would part the others.</summary>
        public static bool CanBeWalled(Layout layout, int gate) { return layout.Neighbours[gate].Count <= 2; }

        /// <summary>What sealing comes to for a walker on Survey.Shut: the room is entered from its parent alone, and left only for what it guards.</summary>
        public static Func<int, int, bool> WallsOf(Survey map, int final)
        {
            Layout shut = map.Shut;
            List<int> ways = map.Entrances[final]?.Cells.Select(shut.AreaAt).ToList()
                ?? shut.Neighbours[final].FindAll(area => shut.Neighbours[area].Contains(map.Parent[final]) && shut.GateOf(area)?.Secret != true);
            bool[] outside = map.Guards[final] == 0 ? null : shut.Flood(map.Dungeon.Start, area => area == final || shut.GateOf(area)?.IsShut(map.Keys) == true);
            return (from, to) => to == final ? !ways.Contains(from) : from == final && !ways.Contains(to) && (outside == null || outside[to]);
        }
    }
}
