// Lets dungeon-tuner at your generator, through the same DungeonMap that FinalRoom.cs takes. The game does not need this file.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace DungeonTuner
{
    /// <summary>The same seed, rooms and settings must give the same map. Null stands for one that failed.</summary>
    public delegate DungeonMap Generator(int seed, int rooms, Settings settings);

    public static class Tuning
    {
        /// <summary>Answers dungeon-tuner's requests until it has no more. Call it from the Main of a study's command.</summary>
        public static void Serve(Generator generate)
        {
            for (string line; (line = Console.ReadLine()) != null;)
            {
                var request = (Settings)Parse(line);
                Console.WriteLine(ToJson(generate((int)request.Number("seed", 0), (int)request.Number("rooms", 0), (Settings)request["settings"])));
                Console.Out.Flush();
            }
        }

        /// <summary>Writes maps as JSON Lines, for a study's "files". This is the way from inside an editor.</summary>
        public static void Save(string path, int maps, int fewestRooms, int mostRooms, Generator generate)
        {
            File.WriteAllLines(path, Enumerable.Range(0, maps).Select(seed => ToJson(generate(seed, fewestRooms + seed % (mostRooms - fewestRooms + 1), new Settings()))));
        }

        /// <summary>A map as one line of JSON.</summary>
        public static string ToJson(DungeonMap map) { return Write(map); }

        static string Write(object value)
        {
            if (value == null) return "null";
            if (value is string) return "\"" + Regex.Replace((string)value, "[^ -~]|[\"\\\\]", match => "\\u" + ((int)match.Value[0]).ToString("x4")) + "\"";
            if (value is double) return ((double)value).ToString("G17", CultureInfo.InvariantCulture);
            if (value is int) return ((int)value).ToString(CultureInfo.InvariantCulture);
            if (value is Dictionary<string, double>) return "{" + string.Join(",", ((Dictionary<string, double>)value).Select(own => Write(own.Key) + ":" + Write(own.Value))) + "}";
            if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Write)) + "]";
            return "{" + string.Join(",", FieldsOf(value).Where(own => own.Value != null && (own.Value as ICollection)?.Count != 0).Select(own => Write(own.Key) + ":" + Write(own.Value))) + "}";
        }

        static Settings FieldsOf(object value)
        {
            var map = value as DungeonMap;
            if (map != null)
            {
                object start = string.IsNullOrEmpty(map.Start) ? (object)map.StartCell : map.Start;
                return new Settings { { "start", start }, { "rooms", map.Rooms }, { "corridors", map.Corridors }, { "tiles", map.Tiles }, { "solid", map.Solid }, { "minRoomSide", map.MinRoomSide }, { "doors", map.Doors } };
            }
            var corridor = value as Corridor;
            if (corridor != null) return new Settings { { "from", corridor.From }, { "to", corridor.To }, { "segments", corridor.Segments }, { "type", corridor.Type }, { "lock", corridor.Lock } };
            var cell = value as Cell;
            if (cell != null) return new Settings { { "x", cell.X }, { "y", cell.Y }, { "type", (cell as MapDoor)?.Type }, { "lock", (cell as MapDoor)?.Lock } };
            var box = (Box)value;
            var room = value as Room ?? new Room();
            return new Settings
            {
                { "id", room.Id }, { "x", box.X }, { "y", box.Y }, { "width", box.Width }, { "height", box.Height }, { "parts", room.Parts },
                { "type", room.Type }, { "values", room.Values }, { "keys", room.Keys }, { "neighbours", room.Neighbours },
            };
        }

        /// <summary>Reads dungeon-tuner's own JSON: an object as Settings, a list as List&lt;object&gt;, a number as a double.</summary>
        public static object Parse(string json)
        {
            return Read(new Queue<string>(Regex.Matches(json, @"""(?:[^""\\]|\\.)*""|[{}\[\]]|[-+.\w]+").Cast<Match>().Select(match => match.Value)));
        }

        static object Read(Queue<string> tokens)
        {
            string token = tokens.Dequeue();
            if (token[0] == '"') return Regex.Unescape(token.Substring(1, token.Length - 2));
            if (token == "null") return null;
            if (token == "true" || token == "false") return token == "true";
            if (token != "[" && token != "{") return double.Parse(token, CultureInfo.InvariantCulture);
            var items = new List<object>();
            while (tokens.Peek() != "]" && tokens.Peek() != "}") items.Add(Read(tokens));
            if (tokens.Dequeue() == "]") return items;
            var fields = new Settings();
            for (int at = 0; at < items.Count; at += 2) fields[(string)items[at]] = items[at + 1];
            return fields;
        }
    }
}
