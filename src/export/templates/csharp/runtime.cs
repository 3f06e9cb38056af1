public sealed class InputError : ArgumentException
{
    public InputError(string message) : base(message) { }
}

/// <summary>A copy of a value as JSON: null, a bool, an int, a double, a string, a List of objects, or Settings.</summary>
public static object Plain(object value)
{
    if (value == null || value is int || value is string) return value;
    var record = value as IJson;
    if (record != null) return record.ToJson();
    var table = value as IDictionary;
    if (table != null)
    {
        var fields = new Settings();
        foreach (DictionaryEntry entry in table) fields[(string)entry.Key] = Plain(entry.Value);
        return fields;
    }
    var list = value as IList;
    if (list == null) return value;
    var items = new List<object>(list.Count);
    for (int at = 0; at < list.Count; at++) items.Add(Plain(list[at]));
    return items;
}

/// <summary>An object from keys and values by turns, without those that are null or empty.</summary>
public static Settings Written(params object[] pairs)
{
    var fields = new Settings();
    for (int at = 0; at < pairs.Length; at += 2)
    {
        object value = pairs[at + 1];
        if (value is int) fields.Add((string)pairs[at], value);
        else if (value != null && (value as ICollection)?.Count != 0) fields.Add((string)pairs[at], Plain(value));
    }
    return fields;
}

static int[] Wholes(int length, int value) => Filled(new int[length], value, value != 0);

static double[] Numbers(int length, double value) => Filled(new double[length], value, value != 0);

static Item[] Filled<Item>(Item[] items, Item value, bool isNeeded)
{
    for (int at = 0; isNeeded && at < items.Length; at++) items[at] = value;
    return items;
}

static List<int> SortedWholes(List<int> values)
{
    var sorted = new List<int>(values);
    sorted.Sort();
    return sorted;
}

static Item MapGet<Key, Item>(Dictionary<Key, Item> map, Key key, Item usual)
{
    Item found;
    return map.TryGetValue(key, out found) ? found : usual;
}

static object ValueAt(Dictionary<string, object> fields, string key) => MapGet(fields, key, null);

static bool IsNumber(object value) => value is int || value is double;

static bool IsWhole(object value) => value is int || (value is double && (double)value % 1 == 0);

static double NumberIn(object value) => value is int ? (int)value : (double)value;

static string AsRoomId(object id) => id as string ?? NumberText(NumberIn(id));

static string WholeText(int value) => value.ToString(CultureInfo.InvariantCulture);

public static string NumberText(double value)
{
    return value % 1 == 0 && Math.Abs(value) < 1e18 ? ((long)value).ToString(CultureInfo.InvariantCulture) : value.ToString("R", CultureInfo.InvariantCulture);
}

static double NumberFrom(string text) => double.Parse(text, CultureInfo.InvariantCulture);

static string TextBetween(string text, int first, int end) => text.Substring(first, Math.Min(end, text.Length) - first);

static List<Item> ListBetween<Item>(List<Item> items, int first, int end) => items.GetRange(first, Math.Min(end, items.Count) - first);

static List<string> CharactersOf(string text)
{
    var characters = new List<string>();
    for (int at = 0; at < text.Length; at += characters[characters.Count - 1].Length)
        characters.Add(text.Substring(at, char.IsSurrogatePair(text, at) ? 2 : 1));
    return characters;
}

static string OnePositionEach(string text)
{
    foreach (char unit in text)
        if (char.IsSurrogate(unit)) return string.Concat(CharactersOf(text).Select(own => own.Length > 1 ? "." : own));
    return text;
}
