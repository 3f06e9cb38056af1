using System;
using System.Collections;
using System.Collections.Generic;

namespace DungeonTuner
{
    /// <summary>The same seed, rooms and settings must give the same map. Null stands for one that failed.</summary>
    public interface IMapGenerator
    {
        DungeonMap Generate(int seed, int rooms, Settings settings);
    }

    /// <summary>The same as a coroutine, which ends with "yield return map". One that ends without a map has failed.</summary>
    public interface IMapCoroutine
    {
        IEnumerator Generate(int seed, int rooms, Settings settings);
    }

    /// <summary>Plays a level for the tuner, and gives numbers by name. With floors, the hero goes under "state".</summary>
    public interface ILevelBot
    {
        Dictionary<string, object> Play(PlayRequest request);
    }

    /// <summary>The same as a coroutine, which ends with "yield return" and the dictionary.</summary>
    public interface ILevelBotCoroutine
    {
        IEnumerator Play(PlayRequest request);
    }

    /// <summary>For a component of a prefab in a slot. It gets its Doorway, Link, LevelRoom or LevelThing, after Awake and before Start.</summary>
    public interface IPlacedInLevel
    {
        void OnPlaced(object what);
    }

    public sealed class PlayRequest
    {
        public Level Level;
        /// <summary>The generator's map, as JSON.</summary>
        public Settings Map;
        /// <summary>For the bot's random numbers.</summary>
        public int Seed;
        /// <summary>From 1, or 0 in a study without floors.</summary>
        public int Floor;
        /// <summary>What the bot gave as "state" on the floor above. Null on the first.</summary>
        public object State;
        internal Func<List<LevelCell>> FindFloor;

        /// <summary>Every cell of floor in the level, those with a door among them.</summary>
        public List<LevelCell> FloorCells() => FindFloor();
    }
}
