using System;
using System.Collections.Generic;
using System.Linq;

namespace DungeonTuner
{
    static class Preset
    {
        // Of is -1 for a plain fact. Otherwise the fact is a relation to the final room (0) or to a role (from 1).
        public sealed class Condition
        {
            public string Text, Fact, Op;
            public double Value, Cost = 0;
            public int Of = -1;

            public bool Holds(double actual) { return actual == Value ? Op.Length == 2 : Op[0] == (actual > Value ? '>' : '<'); }
        }

        // Terms stand in the order of the sum, and a penalty's weight is negative.
        public sealed class Term { public string Fact; public double Weight; public bool Scaled; public int Of = -1; }

        public sealed class Role
        {
            public string Name = null;
            public int Count = 1, Opens = -1;
            public Condition[] Goals = { };
            public Term[] Prefer = { };
        }

        public sealed class Bucket
        {
            public string Name;
            public int MinRooms;
            // Whether a room that guards others may be final.
            public bool Guarding;
            public Condition[] Rule;
            public Term[] Terms;
            public Dictionary<string, Settings> Settings;
        }

        // Costs are in millionths.
        public const double RolesCost = 1000000;

        // <preset>
        // </preset>

        public static Bucket BucketFor(int rooms) { return Buckets.Last(bucket => rooms >= bucket.MinRooms); }
    }
}
