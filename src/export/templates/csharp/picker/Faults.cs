using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    static class Faults
    {
        /// <summary>What is wrong with a map's floor, and with its final room (-1 for none).</summary>
        public static List<Fault> Find(Survey map, int final)
        {
            Dungeon dungeon = map.Dungeon;
            var faults = new List<Fault>();
            Func<int, string> name = room => "room " + dungeon.Rooms[room].Id;
            // A fault without a cell (-1) lies at its room's corner.
            Action<string, int, int, string> add = (kind, room, cell, message) => faults.Add(new Fault
            {
                Kind = kind, Room = dungeon.Rooms[room].Id, Message = message,
                X = cell < 0 ? Dungeon.BoundsOf(dungeon.Rooms[room]).X : dungeon.XOf(cell),
                Y = cell < 0 ? Dungeon.BoundsOf(dungeon.Rooms[room]).Y : dungeon.YOf(cell),
            });

            foreach (Gap gap in map.Layout.Gaps.Where(own => !own.Sound))
            {
                Box box = dungeon.Boxes[gap.Room];
                if (gap.Width == 1 && (gap.Side % 2 == 0 ? box.Width : box.Height) > 1) add("corner", gap.Room, gap.First, "a corridor takes the corner of " + name(gap.Room));
                else add("along-wall", gap.Room, gap.First, "a corridor runs along the wall of " + name(gap.Room));
            }
            foreach (Dungeon.Way way in dungeon.Ways.Where(own => own.Segments.Count > 0 && own.Gate == null && own.From >= 0 && own.To >= 0 && !CanBeWalked(map, own)))
                add("unwalkable", way.From, dungeon.At(way.Segments[0].X, way.Segments[0].Y), "the corridor from " + name(way.From) + " to " + name(way.To) + " cannot be walked");
            if (final >= 0 && map.Fact("closable")[final] == 0)
                add("unclosable", final, map.Layout.Gaps.Find(gap => gap.Room == final && (!gap.Sound || gap.Thoroughfare))?.First ?? -1, "the final " + name(final) + " cannot be closed");

            Layout shut = map.Shut;
            for (int gate = shut.FirstGate; gate < shut.Neighbours.Count; gate++)
            {
                string key = shut.GateOf(gate).Lock;
                if (key == null || map.Secretly[gate] || shut.Neighbours[gate].Select(area => map.Secretly[area]).Distinct().Count() < 2) continue;
                int room = shut.Neighbours[gate].SelectMany(shut.RoomsOn).OrderBy(own => map.Depth[own] < 0).ThenBy(own => own).DefaultIfEmpty(dungeon.Start).First();
                add("unsolvable", room, shut.GateCells[gate].DefaultIfEmpty(-1).First(), "the key " + key + " to a lock by " + name(room) + " cannot be fetched");
            }
            return faults;
        }

        // Whether a corridor leads where it says, through only the passages and rooms that it lies in. One with a gate may.
        static bool CanBeWalked(Survey map, Dungeon.Way way)
        {
            Layout layout = map.Layout;
            var crossed = new HashSet<int> { way.To };
            foreach (Box segment in way.Segments)
                foreach (int cell in map.Dungeon.CellsIn(segment)) crossed.Add(layout.Cells[cell] - 1);
            if (crossed.Contains(-1) || layout.Neighbours[way.From].Any(area => crossed.Contains(area) && layout.Neighbours[area].Contains(way.To))) return true;
            return layout.Flood(way.From, area => area < layout.FirstOpening ? !crossed.Contains(area) : area >= layout.FirstLink)[way.To];
        }
    }
}
