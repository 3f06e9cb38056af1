// Sample maps, each with what "dungeon-tuner pick" chose on it. The game does not need this file.
using System;

namespace DungeonTuner
{
    public sealed class Sample
    {
        public string Start;
        public Choice Expected;
        public Room[] Rooms;

        // <samples>
        public static readonly Func<Sample>[] All = { };
        // </samples>
    }
}
