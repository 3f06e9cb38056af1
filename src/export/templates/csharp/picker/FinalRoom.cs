using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    /// <summary>Gives the same level as "dungeon-tuner pick". A map that cannot be read is an ArgumentException.</summary>
    public static class FinalRoom
    {
        /// <summary>The final room, the roles, the locks and the doors of one map.</summary>
        public static Level Pick(DungeonMap map, DoorOptions options = null)
        {
            return new Picker(new Survey(new Dungeon(map))).Build(options ?? new DoorOptions());
        }

        /// <summary>
        /// Calls generate with 0, 1, 2... until a map meets every goal. If the attempts run out it gives the least bad
        /// map, whose Level.Missed says what is wrong. A map that is null or cannot be read is a spent attempt.
        /// </summary>
        public static MadeLevel MakeLevel(Func<int, DungeonMap> generate, int attempts = 100, DoorOptions options = null)
        {
            var made = new MadeLevel();
            Picker best = null;
            string problem = "";
            while (made.Attempts < attempts && (best == null || best.Cost > 0))
            {
                DungeonMap map = generate(made.Attempts++);
                try
                {
                    var picker = new Picker(new Survey(new Dungeon(map)));
                    if (best != null && picker.Cost >= best.Cost) continue;
                    best = picker;
                    made.Map = map;
                }
                catch (ArgumentException error) { problem = error.Message; }
            }
            if (best == null) throw new ArgumentException("No attempt of " + attempts + " gave a usable map. The last: " + problem);
            made.Level = best.Build(options ?? new DoorOptions());
            return made;
        }

        /// <summary>Every fact that the map can supply, for each reachable room.</summary>
        public static List<RoomFacts> Facts(DungeonMap map)
        {
            var survey = new Survey(new Dungeon(map));
            List<Room> rooms = survey.Dungeon.Rooms;
            var values = rooms.Where(room => room.Values != null).SelectMany(room => room.Values.Keys).Select(name => "values." + name.ToLowerInvariant());
            List<string> names = Preset.Facts.Where(fact => !survey.Lacks(fact)).Union(values).ToList();
            var candidates = new HashSet<int>(survey.Candidates(false));
            return survey.Order.OrderBy(room => room).Select(room => new RoomFacts
            {
                Id = rooms[room].Id,
                Candidate = candidates.Contains(room),
                Facts = names.ToDictionary(fact => fact, fact => survey.Fact(fact)[room]),
            }).ToList();
        }

        /// <summary>The tuned generator settings for a map of this size. Name the source if the study has several.</summary>
        public static Settings SettingsFor(int rooms, string source = null)
        {
            Dictionary<string, Settings> bySource = Preset.BucketFor(rooms).Settings;
            if (source == null && bySource.Count > 1) throw new ArgumentException("Name one of the sources: " + string.Join(", ", bySource.Keys) + ".");
            return bySource.FirstOrDefault(own => source == null || own.Key == source).Value ?? new Settings();
        }

        /// <summary>For a game that knows only its rooms' Neighbours. It places no doors.</summary>
        public static Choice Pick(IList<Room> rooms, string startId)
        {
            var map = new DungeonMap { Start = startId, Rooms = rooms.ToList() };
            return new Picker(new Survey(new Dungeon(map, true))).Build(new DoorOptions());
        }
    }
}
