// Checks that this build picks what dungeon-tuner does. In Unity: Debug.Log(DungeonTuner.SelfCheck.Run());
// Elsewhere: mcs -out:check.exe FinalRoom.cs Samples.cs SelfCheck.cs && mono check.exe
using System;

namespace DungeonTuner
{
    public static class SelfCheck
    {
        /// <summary>Throws if a pick differs.</summary>
        public static string Run()
        {
            for (int index = 0; index < Sample.All.Length; index++)
            {
                Sample sample = Sample.All[index]();
                string got = Describe(FinalRoom.Pick(sample.Rooms, sample.Start)), expected = Describe(sample.Expected);
                if (got != expected) throw new Exception("Sample " + (index + 1) + ": expected " + expected + ", got " + got + ".");
            }
            return "All " + Sample.All.Length + " picks agree.";
        }

        static string Describe(Choice choice)
        {
            return choice.FinalRoom + " from " + choice.EntranceFrom + " in " + choice.Bucket + " missed [" + string.Join(", ", choice.Missed)
                + "] unchecked [" + string.Join(", ", choice.Unchecked) + "] skipped [" + string.Join(", ", choice.Skipped) + "]";
        }

#if !UNITY_5_3_OR_NEWER
        static void Main()
        {
            Console.WriteLine(Run());
        }
#endif
    }
}
