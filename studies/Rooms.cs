// A generator in C#. One method serves both the tuner and the game. To build it, in this folder:
//   npx dungeon-tuner export classic --format csharp --out picker
//   mcs -out:Rooms.exe Rooms.cs picker/FinalRoom.cs picker/Tuning.cs
using System;
using System.Linq;
using DungeonTuner;

public static class Rooms
{
    const int Plot = 13;

    // Rooms on a grid of plots. Each new one is joined to the neighbour that it grows from.
    public static DungeonMap Generate(int seed, int rooms, Settings settings)
    {
        var dice = new Random(seed);
        var map = new DungeonMap { Start = "0" };
        int largest = (int)settings.Number("largest", 7);
        var centres = new System.Collections.Generic.List<Cell>();
        for (Cell from = null, centre = new Cell(); centres.Count < rooms;)
        {
            if (!centres.Any(own => own.X == centre.X && own.Y == centre.Y))
            {
                int width = dice.Next(3, largest + 1), height = dice.Next(3, largest + 1);
                string type = from != null && dice.Next(8) == 0 ? "Shop" : null;
                map.Rooms.Add(new Room { Id = centres.Count.ToString(), Type = type, X = centre.X - width / 2, Y = centre.Y - height / 2, Width = width, Height = height });
                if (from != null) map.Corridors.Add(new Corridor { Segments = { Between(from, centre) } });
                centres.Add(centre);
            }
            from = dice.Next(3) == 0 ? centres[dice.Next(centres.Count)] : centres.Last();
            int step = dice.Next(2) == 0 ? Plot : -Plot;
            centre = dice.Next(2) == 0 ? new Cell { X = from.X + step, Y = from.Y } : new Cell { X = from.X, Y = from.Y + step };
        }
        return map;
    }

    static Box Between(Cell a, Cell b)
    {
        return new Box { X = Math.Min(a.X, b.X), Y = Math.Min(a.Y, b.Y), Width = Math.Abs(a.X - b.X) + 1, Height = Math.Abs(a.Y - b.Y) + 1 };
    }

    // In the game, once the tuned run has been exported over the picker.
    public static MadeLevel NextLevel(int seed, int rooms)
    {
        return FinalRoom.MakeLevel(attempt => Generate(100 * seed + attempt, rooms, FinalRoom.SettingsFor(rooms)));
    }

    static void Main() { Tuning.Serve(Generate); }
}
