// A generator as a dungeon-tuner command: one request a line in, one map a line out. It writes a plain room graph,
// which is the least that dungeon-tuner can work with. Build it with: mcs Rooms.cs
using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

static class Rooms
{
    static void Main()
    {
        Console.WriteLine("Ready."); // A line that is no map is a log.
        for (string line; (line = Console.ReadLine()) != null;)
            Console.WriteLine(Generate(Field(line, "seed"), Field(line, "rooms")));
    }

    // In a game, use the engine's JSON reader and writer.
    static int Field(string request, string name)
    {
        return int.Parse(Regex.Match(request, "\"" + name + "\":\\s*(\\d+)").Groups[1].Value);
    }

    static string Generate(int seed, int count)
    {
        var dice = new Random(seed); // Seeded anew for every request.
        var rooms = new List<string>();
        var corridors = new List<string>();
        for (int room = 0; room < count; room++)
        {
            string type = room > 0 && dice.Next(8) == 0 ? "Shop" : "Room";
            rooms.Add("{\"Id\":" + room + ",\"Type\":\"" + type + "\"}");
            int links = room == 0 ? 0 : dice.Next(5) == 0 ? 2 : 1;
            for (int link = 0; link < links; link++)
                corridors.Add("{\"From\":" + dice.Next(Math.Max(0, room - 6), room) + ",\"To\":" + room + "}");
        }
        return "{\"Start\":0,\"Rooms\":[" + string.Join(",", rooms) + "],\"Corridors\":[" + string.Join(",", corridors) + "]}";
    }
}
