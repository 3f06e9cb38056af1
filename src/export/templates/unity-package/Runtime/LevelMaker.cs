using System;
using System.Collections;
using System.Collections.Generic;

namespace DungeonTuner
{
    /// <summary>Calls a generator or a bot that may be a coroutine: for a level of the game, or for one of the tuner's requests.</summary>
    sealed class LevelMaker
    {
        // How an answer to the tuner begins if asking again will not help, and if the game's code threw.
        const string RefusalMark = "!", ErrorMark = "?";

        /// <summary>Those that were found. There should be one of each.</summary>
        public object[] Generators, Bots;
        /// <summary>The rules on a floor, or on none for 0.</summary>
        public Func<int, FinalRoomCore.Rules> RulesOn;

        /// <summary>When it ends, the level's map is the one that the generator made last.</summary>
        public IEnumerator Make(long seed, int floor, int? rooms, string source, Action<MadeLevel> onMade)
        {
            var tried = FinalRoomCore.BeginAttempts(null, RulesOn(floor));
            var order = FinalRoomCore.OrderFor(tried.Rules, (double)seed, rooms, source);
            Func<int, Action<DungeonMap>, IEnumerator> attempt = (number, onMap) =>
                Generate(FinalRoomCore.AttemptSeed(order.Seed, number), order.Rooms, (Settings)FinalRoomCore.AsSettings(order.Settings), onMap);
            while (FinalRoomCore.WantsMap(tried))
            {
                DungeonMap map = null;
                yield return attempt(tried.Count, made => map = made);
                FinalRoomCore.TryMap(tried, map, FinalRoomCore.Plain);
            }
            int mapSeed = FinalRoomCore.AttemptSeed(order.Seed, tried.Attempt);
            var best = FinalRoomCore.BestOf(tried, FinalRoom.StyleOf(null), mapSeed);
            if (best.Attempt != best.Attempts - 1) yield return attempt(best.Attempt, again => RequireSame(again, best.Map));
            onMade(new MadeLevel { Map = (DungeonMap)best.Map, Level = best.Level, Attempts = best.Attempts, Seed = mapSeed });
        }

        // The level would otherwise be put on a map that it was not made for.
        static void RequireSame(DungeonMap again, object first)
        {
            if (DungeonJson.Write(again) != DungeonJson.Write(first))
                throw new UnfitSetup("the generator gave two different maps for one seed. Seed its random numbers from the seed, and clear what the last call left.");
        }

        /// <summary>One line for one of the tuner's requests, whatever goes wrong.</summary>
        public IEnumerator Answer(string line, Action<string> onAnswer)
        {
            return Coroutines.Catching(AnswerOrThrow(line, onAnswer), error =>
                onAnswer(error is UnfitSetup ? RefusalMark + error.Message : ErrorMark + error.ToString().Replace("\r", "").Replace('\n', '\t')));
        }

        IEnumerator AnswerOrThrow(string line, Action<string> onAnswer)
        {
            var request = (Settings)DungeonJson.Parse(line);
            object result = null;
            if (request.ContainsKey("level")) yield return Play(PlayRequestIn(request), scores => result = scores);
            else yield return Generate((int)request["seed"], (int)request["rooms"], (Settings)request["settings"], map => result = map);
            onAnswer(DungeonJson.Write(result));
        }

        IEnumerator Generate(int seed, int rooms, Settings settings, Action<DungeonMap> onMap)
        {
            object generator = TheOne(Generators, "an IMapGenerator or an IMapCoroutine");
            if (generator is IMapGenerator) onMap(((IMapGenerator)generator).Generate(seed, rooms, settings));
            else yield return Coroutines.UntilResult(((IMapCoroutine)generator).Generate(seed, rooms, settings), onMap);
        }

        IEnumerator Play(PlayRequest request, Action<IDictionary> onScores)
        {
            object bot = TheOne(Bots, "an ILevelBot or an ILevelBotCoroutine");
            if (bot is ILevelBot) onScores(((ILevelBot)bot).Play(request));
            else yield return Coroutines.UntilResult(((ILevelBotCoroutine)bot).Play(request), onScores);
        }

        static object TheOne(object[] found, string kind)
        {
            if (found.Length == 1) return found[0];
            throw new UnfitSetup("the DungeonLevel needs one enabled component that is " + kind + ", and has " + found.Length + ".");
        }

        PlayRequest PlayRequestIn(Settings request)
        {
            var level = (JsonObject)FinalRoomCore.Plain(request["level"]);
            int floor = (int)request.Number("floor", 0);
            return new PlayRequest
            {
                Level = Level.FromJson(level),
                Map = (Settings)request["map"],
                Seed = (int)request["seed"],
                Floor = floor,
                State = request.ContainsKey("state") ? request["state"] : null,
                FindFloor = () => CellsIn(FinalRoomCore.FloorOfLevel(FinalRoomCore.Plain(request["map"]), level, RulesOn(Math.Max(1, floor)))),
            };
        }

        static List<LevelCell> CellsIn(List<int> numbers)
        {
            var cells = new List<LevelCell>();
            for (int at = 0; at < numbers.Count; at += 3) cells.Add(new LevelCell { X = numbers[at], Y = numbers[at + 1], Z = numbers[at + 2] });
            return cells;
        }
    }

    /// <summary>The scene is set up in a way that no seed will mend.</summary>
    sealed class UnfitSetup : InvalidOperationException
    {
        public UnfitSetup(string message) : base(message) { }
    }
}
