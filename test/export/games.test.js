import { describe, expect, test } from "vitest";
import { sampleOf, takeSamples } from "../../src/export/samples.ts";
import { makeLevel, pick, presets, readPreset } from "../../src/level/index.ts";
import { ENGINES, gameWith, lacksEngine, runIn } from "../support/engines.js";
import { HOSTILE, PRESETS } from "../support/every-kind.js";
import { generated } from "../support/layouts.js";
import { SPELT } from "../support/spellings.js";

// The exports as docs/reference/library.md has a game use them.

const withSettings = (preset, settings) => ({
  ...preset,
  buckets: preset.buckets.map((bucket) => ({ ...bucket, settings })),
});
const CRYPT = withSettings(readPreset({ ...presets.classic, goals: ["area >= 20"] }), { one: { side: 7, odds: 0.5 } });
const CAVES = withSettings(presets.farthest, { one: { side: 9 }, [HOSTILE]: { side: 11 } });
const NAMED = [
  ["crypt", CRYPT],
  ["caves", CAVES],
];

/** Attempt 0 fails, and from then on the far room grows. The third is large enough. */
const generate = (attempt) =>
  attempt === 0
    ? null
    : {
        start: "a",
        rooms: [
          { id: "a", x: 0, y: 0, width: 3, height: 3 },
          { id: "b", x: 6, y: 0, width: 3 + attempt, height: 4 },
        ],
        corridors: [{ segments: [{ x: 3, y: 1, width: 3, height: 1 }] }],
      };

const GAMES = {
  TypeScript: [
    "Game.ts",
    `import { type DungeonFile, InputError, type Level, makeLevel, PRESET, PRESETS, pick, roomFacts, settingsFor } from "./finalRoom.js";
    const generate: (attempt: number) => DungeonFile | null = ${generate};
    const made = makeLevel(generate);
    const level: Level = pick(made.map, PRESET, { cellSize: 2 });
    console.log(made.attempts, level.finalRoom, level.doorways[1].door?.centre.x, roomFacts(made.map)[1].facts.area);
    console.log(makeLevel(generate, PRESETS.caves).attempts, makeLevel(generate, PRESET, { attempts: 2 }).level.missed[0]);
    console.log(Math.trunc(Number(settingsFor(9).side) / 2), settingsFor(9, "one", PRESETS.caves).side);
    try { settingsFor(9, undefined, PRESETS.caves); } catch (error) { if (error instanceof InputError) console.log(error.message); }`,
  ],
  Mono: [
    "Game.cs",
    `using System; using DungeonTuner;
    class Game {
      static DungeonMap Generate(int attempt) {
        if (attempt == 0) return null;
        var map = new DungeonMap { Start = "a" };
        map.Rooms.Add(new Room { Id = "a", Width = 3, Height = 3 });
        map.Rooms.Add(new Room { Id = "b", X = 6, Width = 3 + attempt, Height = 4 });
        map.Corridors.Add(new Corridor { Segments = { new Box { X = 3, Y = 1, Width = 3, Height = 1 } } });
        return map;
      }
      static void Main() {
        MadeLevel made = FinalRoom.MakeLevel(Generate);
        Level level = FinalRoom.Pick(made.Map, new DoorOptions { CellSize = 2 });
        Doorway doorway = level.Doorways[1];
        Console.WriteLine(made.Attempts + " " + level.FinalRoom + " " + doorway.Door.Centre.X + " " + FinalRoom.Facts(made.Map)[1].Facts["area"]);
        Console.WriteLine(FinalRoom.MakeLevel(Generate, preset: "Caves").Attempts + " " + FinalRoom.MakeLevel(Generate, 2).Level.Missed[0]);
        Console.WriteLine((int)FinalRoom.SettingsFor(9)["side"] / 2 + " " + FinalRoom.SettingsFor(9, "one", "caves").Number("side", 0));
        try { FinalRoom.SettingsFor(9, preset: "caves"); } catch (ArgumentException error) { Console.WriteLine(error.Message); }
      }
    }`,
  ],
  Python: [
    "Game.py",
    `from final_room import InputError, make_level, pick, room_facts, settings_for
def generate(attempt):
    rooms = ({"id": "a", "x": 0, "y": 0, "width": 3, "height": 3}, {"id": "b", "x": 6, "y": 0, "width": 3 + attempt, "height": 4})
    return {"start": "a", "rooms": rooms, "corridors": [{"segments": [{"x": 3, "y": 1, "width": 3, "height": 1}]}]} if attempt else None
made = make_level(generate)
level = pick(made["map"], cell_size=2)
print(made["attempts"], level["finalRoom"], int(level["doorways"][1]["door"]["centre"]["x"]), room_facts(made["map"])[1]["facts"]["area"])
print(make_level(generate, "Caves")["attempts"], make_level(generate, attempts=2)["level"]["missed"][0])
print(settings_for(9)["side"] // 2, settings_for(9, "one", "caves")["side"])
try:
    settings_for(9, preset="caves")
except InputError as error:
    print(error)`,
  ],
  "Godot 4": ["Game.gd", godotGame("generate", "Rect2i", "Vector2i")],
  "Godot 3": ["Game.gd", godotGame('funcref(self, "generate")', "Rect2", "Vector2")],
};

function godotGame(generator, Rect, Vector) {
  return `extends SceneTree
const FinalRoom = preload("final_room.gd")
func generate(attempt):
	var rooms = [{id = "a", rect = ${Rect}(0, 0, 3, 3)}, {id = "b", parts = [${Rect}(6, 0, 3 + attempt, 4)], values = {7: 1}}]
	return {start = ${Vector}(1, 1), rooms = rooms, corridors = [{segments = [${Rect}(3, 1, 3, 1)]}]} if attempt > 0 else null
func _init():
	var made = FinalRoom.make_level(${generator})
	var level = FinalRoom.pick(made.map, {"cell_size": 2})
	var facts = FinalRoom.room_facts(made.map)[1].facts
	print(made.attempts, " ", level.final_room, " ", int(level.doorways[1].door.centre.x), " ", int(facts.area * facts["values.7"]))
	print(FinalRoom.make_level(${generator}, 100, {}, "Caves").attempts, " ", FinalRoom.make_level(${generator}, 2).level.missed[0])
	print(FinalRoom.settings_for(9).side / 2, " ", FinalRoom.settings_for(9, "one", "caves").side)
	if FinalRoom.settings_for(9, null, "caves") == null and FinalRoom.pick(preload("tuning.gd").parse(preload("tuning.gd").to_line(made.map))) != null:
		quit()
`;
}

test("the library makes the level that the games below print", () => {
  expect(makeLevel(generate, CRYPT)).toMatchObject({ attempts: 3, level: { finalRoom: "b" } });
});

for (const engine of Object.keys(ENGINES)) {
  describe.skipIf(lacksEngine(engine))(engine, () => {
    test("a game makes levels and gets settings, under the default preset or one that it names", async () => {
      const [file, text] = GAMES[engine];
      const { stdout, stderr } = await runIn(engine, gameWith(engine, { presets: NAMED }, { [file]: text }), "Game");
      expect(stdout, stderr).toContain("3 b 11 20\n2 area >= 20\n3 9\n");
      expect(stdout + stderr).toContain("name one of the sources: one, */");
      expect(stderr).not.toMatch(/SCRIPT ERROR|leaked/);
    });

    test("the self-check takes tile maps, where the preset reads its sources differently", async () => {
      const named = ["both", readPreset({ ...presets.classic, sources: { rooms: {}, caves: { solid: "1" } } })];
      const samples = await takeSamples([{ start: 0, tiles: ["00010001", "00000001", "00010001"] }], named, 1, "caves");
      const { stdout, stderr } = await runIn(engine, gameWith(engine, { presets: [named], samples }));
      expect(stdout, stderr).toContain("All 1 levels agree.");
    });

    test("the self-check passes on other spellings, and fails on one wrong door", async () => {
      const named = [HOSTILE, PRESETS[0]];
      const map = generated("bsp", 1, 9);
      expect(pick(map, PRESETS[0]).doorways.some(({ door }) => door?.yaw === 90)).toBe(true);
      const samples = [map, ...SPELT].map((spelt) => sampleOf(spelt, named, true));
      const check = (lines) => runIn(engine, gameWith(engine, { presets: [NAMED[0], named], samples: lines }));
      expect(await check(samples)).toMatchObject({ code: 0, stdout: expect.stringContaining("All 5 levels agree.") });
      const { code, stdout, stderr } = await check([samples[0].replace('"yaw":90', '"yaw":270')]);
      expect(code).not.toBe(0);
      expect(stdout + stderr).toMatch(/Sample 1: expected level.doorways.*yaw to be 270/);
    });
  });
}
