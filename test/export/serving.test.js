import { expect, test } from "vitest";
import { presets } from "../../src/level/index.ts";
import { gameWith, lacksEngine } from "../support/engines.js";
import { parseLines } from "../support/workshop.js";

// The helpers through which the tuner asks a game's own generator for maps.

const godotScript = (head, body) => `extends SceneTree
func ${head}:
	${body}
func _init():
	preload("tuning.gd").serve(self)
	quit()
`;
// Without its fonts Godot starts in half the time.
const GODOT = ["godot4", "--headless", "--text-driver", "Dummy", "-s", "serve.gd"];

// Each halves a whole setting as its language halves an integer, and fails on odd seeds.
const SERVERS = {
  "Godot 4": {
    command: GODOT,
    files: {
      "serve.gd": godotScript(
        "generate(map_seed, _rooms, settings)",
        'return null if map_seed % 2 == 1 else {"start": 0, "rooms": [{"id": 0, "rect": Rect2i(0, 0, 1, 1), "values": {"half": settings.side / 2, "inner": settings.more[0].side / 2, "odds": settings.odds}}]}',
      ),
    },
  },
  Mono: {
    build: ["mcs", "-out:serve.exe", "Serve.cs", "FinalRoom.cs", "Tuning.cs"],
    command: ["mono", "serve.exe"],
    files: {
      "Serve.cs": `using DungeonTuner; using System.Collections.Generic;
      class Serve { static void Main() { Tuning.Serve((seed, rooms, settings) => seed % 2 == 1 ? null : new DungeonMap { Start = "0", Rooms = { new Room { Id = "0",
        Values = { { "half", (int)settings["side"] / 2 }, { "inner", (int)((Settings)((List<object>)settings["more"])[0])["side"] / 2 }, { "odds", (double)settings["odds"] } } } } }); } }`,
    },
  },
  Python: {
    command: ["python3", "serve.py"],
    files: {
      "serve.py": `from final_room import serve
serve(lambda seed, rooms, settings: None if seed % 2 else {"start": 0, "rooms": [{"id": 0, "values": {"half": settings["side"] >> 1, "inner": settings["more"][0]["side"] >> 1, "odds": settings["odds"]}}]})`,
    },
  },
};

const EXPORTED = { presets: [["classic", presets.classic]] };
const studyOf = (command) => ({
  source: { command, rooms: 5, settings: { side: 7, more: [{ side: 9 }], odds: 0.25, long: "é".repeat(3000) } },
  goals: ["leaf == 1"],
});

for (const [engine, { build, command, files }] of Object.entries(SERVERS)) {
  test.skipIf(lacksEngine(engine))(`in ${engine} a whole setting is an integer, and a failed map is null`, async () => {
    const shop = gameWith(engine, EXPORTED, { ...files, "s.json": studyOf(command) });
    if (build) expect((await shop.launch(build[0], build.slice(1)).done).code).toBe(0);
    const maps = parseLines(await shop.text("generate", "s.json", "--maps", "20", "--workers", "1"));
    expect(maps).toContain(null);
    expect(maps.find(Boolean).rooms[0].values).toEqual({ half: 3, inner: 4, odds: 0.25 });
  });
}

test
  .skipIf(lacksEngine("Godot 4"))
  .each(["generate(_seed, _rooms, settings)", "generate(_seed, _rooms, settings) -> Dictionary"])(
  "a script error in %s is shown, and is no null map",
  async (head) => {
    const script = godotScript(head, "return settings.sied");
    const shop = gameWith("Godot 4", EXPORTED, { "serve.gd": script, "s.json": studyOf(GODOT) });
    const { code, stderr } = await shop.run("check", "s.json", "--workers", "1");
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/had an error in a script[\s\S]*SCRIPT ERROR.*'sied'[\s\S]*serve.gd:3/),
    ]);
  },
);
