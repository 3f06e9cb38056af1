// Checks that this build makes the levels that dungeon-tuner does. In Unity: Debug.Log(DungeonTuner.SelfCheck.Run());
// Elsewhere: mcs -define:DUNGEON_TUNER_CHECK -out:check.exe *.cs && mono check.exe
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace DungeonTuner
{
    public static class SelfCheck
    {
        /// <summary>Throws if a level differs.</summary>
        public static string Run() { return Run(Samples.Lines); }

        /// <summary>Each line is the JSON of a map, its level, and perhaps its rooms' facts.</summary>
        public static string Run(IList<string> lines)
        {
            for (int index = 0; index < lines.Count; index++)
            {
                var sample = (Settings)Tuning.Parse(lines[index]);
                DungeonMap map = MapOf((Settings)sample["map"]);
                string difference = Difference(sample["level"], FinalRoom.Pick(map), "level")
                    ?? (sample.ContainsKey("facts") ? Difference(sample["facts"], FinalRoom.Facts(map), "facts") : null);
                if (difference != null) throw new Exception("Sample " + (index + 1) + ": " + difference + ".");
            }
            return "All " + lines.Count + " levels agree.";
        }

        public static DungeonMap MapOf(Settings json)
        {
            if (json.ContainsKey("start") && json["start"] is Settings)
            {
                json["startCell"] = json["start"];
                json.Remove("start");
            }
            return (DungeonMap)Made(typeof(DungeonMap), json);
        }

        static FieldInfo FieldOf(Type type, string name) { return type.GetField(char.ToUpperInvariant(name[0]) + name.Substring(1)); }

        static object Made(Type type, object json)
        {
            if (json is string || json is double) return Convert.ChangeType(json, type);
            object made = Activator.CreateInstance(type);
            if (made is IList) foreach (object item in (IList)json) ((IList)made).Add(Made(type.GetGenericArguments()[0], item));
            else
            {
                foreach (KeyValuePair<string, object> own in (Settings)json)
                {
                    if (made is IDictionary) ((IDictionary)made)[own.Key] = own.Value;
                    else FieldOf(type, own.Key).SetValue(made, Made(FieldOf(type, own.Key).FieldType, own.Value));
                }
            }
            return made;
        }

        // Null if they agree.
        static string Difference(object expected, object got, string place)
        {
            var fields = expected as Settings;
            var list = expected as IList;
            if (got == null || (fields == null && list == null))
            {
                // JSON has no infinity, and a parser may round the last digit its own way.
                bool same = expected is double ? Math.Abs((double)expected - Math.Min(1e9, Convert.ToDouble(got))) < 1e-9 : Equals(expected, got);
                return same ? null : "expected " + place + " to be " + (expected ?? "null") + ", got " + (got ?? "null");
            }
            if (got is ICollection && ((ICollection)got).Count != ((ICollection)expected).Count)
                return "expected " + ((ICollection)expected).Count + " in " + place + ", got " + ((ICollection)got).Count;
            var differences = list != null
                ? Enumerable.Range(0, list.Count).Select(at => Difference(list[at], ((IList)got)[at], place + "[" + at + "]"))
                : fields.Select(own => Difference(own.Value, got is IDictionary ? ((IDictionary)got)[own.Key] : FieldOf(got.GetType(), own.Key).GetValue(got), place + "." + own.Key));
            return differences.FirstOrDefault(difference => difference != null);
        }

#if DUNGEON_TUNER_CHECK
        static void Main() { Console.WriteLine(Run()); }
#endif
    }
}
