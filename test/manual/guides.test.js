import { expect, test } from "vitest";
import { lacksEngine } from "../support/engines.js";
import { godotProject, startGodot } from "../support/godot.js";
import { caseMap, WITH_KEY } from "../support/level-cases.js";
import {
  blocksIn,
  commandsIn,
  filesIn,
  guide,
  pageOf,
  sectionOf,
  shellLinesIn,
  typeLines,
  withPackages,
} from "../support/manual.js";
import { pressingPlay } from "../support/press-play.js";
import { expectPlayable } from "../support/printed.js";
import { until, workshop } from "../support/workshop.js";

// Each test follows a guide as it is written. It adds only the code that the guide leaves to the reader.

const README = pageOf("README.md");
const [IN_JAVASCRIPT, IN_PYTHON] = guide("first-level").split("## In Python");

/** The first level's study, with the source that the section gives, on fewer maps. */
function shopFor(section, files) {
  const source = /`(source: .*?)`/.exec(section)[1].replace("[godot,", "[godot4,");
  const study = `${filesIn(IN_JAVASCRIPT)["study.yaml"].replace(/^source: .*/m, source)}precision: 10\n`;
  return workshop({ ...filesIn(section), "study.yaml": study, ...files });
}

function expectRoles(printed) {
  const roles = [...printed.matchAll(/^(\w+) -?\d+ -?\d+$/gm)].map(([, role]) => role);
  expect(roles.sort(), printed).toEqual(["final", "key", "start"]);
}

test("your first level, with the README's two commands", async () => {
  const shop = withPackages(workshop(filesIn(IN_JAVASCRIPT)), "rot-js");
  const [summary] = await typeLines(shop, shellLinesIn(IN_JAVASCRIPT));
  expect(commandsIn(IN_JAVASCRIPT)).toEqual(expect.arrayContaining(commandsIn(README)));
  const untimed = (text) => text.replace(/\([\d.]+ ms\)/g, "");
  expect(untimed(pageOf("docs/reference/results.md"))).toContain(untimed(summary.split("\nNext")[0]));
  const [level] = await typeLines(shop, ["node game.mjs"]);
  expect(blocksIn(IN_JAVASCRIPT, "")).toEqual([level.trim()]);
  expectPlayable(level);
  for (const [picture, preset] of Object.entries({ before: "classic", after: "study" })) {
    const drawn = await shop.text("draw", "study.yaml", "--seed", "34", "--preset", preset, "--format", "svg");
    await expect(drawn).toMatchFileSnapshot(`../../docs/images/${picture}.svg`);
  }
});

test("the first level's game shuts the stairs into the final room", async () => {
  const map = caseMap("stairs-links.json");
  map.tiles[3] = "#...###..S###..S#";
  const shop = workshop({
    "game.mjs": filesIn(IN_JAVASCRIPT)["game.mjs"],
    "digger.mjs": `export default () => (${JSON.stringify(map)});`,
    "preset.json": WITH_KEY,
  });
  const [level] = await typeLines(withPackages(shop), ["node game.mjs"]);
  expect(level.split("\n")[3]).toBe("#...###...###...#");
});

test("monsters and loot", async () => {
  const page = guide("monsters-and-loot");
  const outputs = await typeLines(withPackages(workshop(filesIn(page))), shellLinesIn(page));
  const spawned = (kind) => outputs.at(-1).match(new RegExp(`^spawn ${kind} at -?\\d+, -?\\d+$`, "gm")).length;
  expect(["guard", "goblin", "potion"].map(spawned)).toEqual([2, 12, 3]);
  expect(spawned("barrel")).toBeGreaterThan(0);
});

test.skipIf(lacksEngine("Python"))("a difficulty curve, the morning after, and the gate", async () => {
  const [curve, morning, gate] = ["difficulty-curve", "morning-after", "ci-gate"].map(guide);
  const shop = workshop();
  const [init, ...rest] = shellLinesIn(curve);
  await typeLines(shop, [init]);
  for (const [name, text] of Object.entries(filesIn(curve))) shop.write(name, text);
  const [, summary, , game] = await typeLines(shop, rest);
  expect(summary).toContain(blocksIn(curve, "")[0]);
  expect(game.match(/\d+(?= monsters)/g)).toEqual(blocksIn(morning, "")[0].match(/(?<=→ )\d+/g));

  const [, details] = await typeLines(shop, shellLinesIn(morning));
  expect(details).toContain(blocksIn(morning, "")[0]);

  const [passed] = await typeLines(shop, shellLinesIn(gate));
  expect(passed).toContain(blocksIn(gate, "")[0]);
  const [, before, after] = /change `(.*?)` to `(.*?)`/.exec(gate);
  shop.write("bot.py", shop.read("bot.py").replace(before, after));
  const { code, stdout, stderr } = await shop.run(...commandsIn(gate)[0]);
  expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/[Ff]loor 5/)]);
});

test.skipIf(lacksEngine("Mono"))("C#, with prefab rooms", async () => {
  const page = guide("csharp");
  const shop = workshop({
    ...filesIn(page),
    // A spine of corridors, each with a room to the north and one to the south. Those have a socket that leads nowhere.
    "MyGenerator.cs": `using System.Collections.Generic; using System.Linq;
    class Settings { } class Room { } class Level { }
    static class MyGenerator {
      static Socket At(int x, int y, string side) => new Socket { X = x, Y = y, Side = side };
      // Every room has a pillar, and the rest of the map is solid.
      public static List<string> Rows(List<Prefab> prefabs) {
        var rows = new List<string>();
        for (int y = prefabs.Min(one => one.Y); y < prefabs.Max(one => one.Y + one.Height); y++)
          rows.Add(string.Concat(Enumerable.Range(0, prefabs.Max(one => one.X + one.Width)).Select(x =>
            (x % 8 == 3 && (y == -2 || y == 3)) || !prefabs.Any(one => x >= one.X && x < one.X + one.Width && y >= one.Y && y < one.Y + one.Height) ? '#' : '.')));
        return rows;
      }
      public static List<Prefab> Place(int seed, int rooms) {
        var dice = new System.Random(seed);
        var placed = new List<Prefab>();
        for (int at = 0; at < rooms / 2; at++) {
          int north = dice.Next(3, 7), south = dice.Next(3, 7);
          placed.Add(new Prefab { Name = "n" + at, X = 8 * at, Y = -north, Width = 5, Height = north, Sockets = { At(1, north - 1, "south"), At(1, 0, "north") } });
          placed.Add(new Prefab { Name = "s" + at, X = 8 * at, Y = 2, Width = 6, Height = south, Sockets = { At(1, 0, "north") } });
          placed.Add(new Prefab { Name = "h" + at, X = 8 * at, Y = 0, Width = 4, Height = 2, Sockets = { At(1, 0, "north"), At(1, 1, "south"), At(0, 0, "west"), At(3, 0, "east") } });
          placed.Add(new Prefab { Name = "c" + at, Kind = "corridor", X = 8 * at + 4, Y = 0, Width = 4, Height = 1, Sockets = { At(0, 0, "west"), At(3, 0, "east") } });
        }
        return placed;
      }
    }`,
  });
  const game = (await typeLines(shop, shellLinesIn(page))).at(-1);
  expectRoles(game);
  expect(game.match(/^locked door/gm)).toHaveLength(1);
  expect(game.match(/^monster at/gm)).toHaveLength(8);
  expect(game).not.toMatch(/missed/);
  expect(game).toMatch(/^wall on the south side of 1, -\d$/m);
});

// In each language the user's own code digs the same comb: a row of five rooms, each with one more below it.

const COMB_IN_GODOT = `	for at in 10:
		for x in 4 + (map_seed >> 2 * at) % 4:
			for y in 5:
				layer.set_cell(Vector2i(10 * (at >> 1) + x, 10 * (at % 2) + y), 0, Vector2i.ZERO)
	for step in 40:
		layer.set_cell(Vector2i(step, 2), 0, Vector2i.ZERO)
		for at in 5:
			layer.set_cell(Vector2i(10 * at + 2, step % 10), 0, Vector2i.ZERO)
`;

test.skipIf(lacksEngine("Python"))("your first level in Python", async () => {
  const shop = shopFor(IN_PYTHON, {
    "dungeon.py": `def dig(seed):
    rooms = {(10 * (at // 2) + x, 10 * (at % 2) + y) for at in range(10) for x in range(4 + (seed >> 2 * at) % 4) for y in range(5)}
    return rooms | {(x, 2) for x in range(40)} | {(10 * at + 2, y) for at in range(5) for y in range(10)}`,
  });
  expectRoles((await typeLines(shop, [...shellLinesIn(IN_PYTHON), "python3 game.py"])).at(-1));
});

test.skipIf(lacksEngine("Godot 4"))("Godot without the add-on", async () => {
  const section = sectionOf(pageOf("docs/reference/godot.md"), "Without the add-on");
  const shop = shopFor(section, { "dungeon.gd": `static func dig(layer, map_seed):\n${COMB_IN_GODOT}` });
  await typeLines(shop, shellLinesIn(section));
  const game = shop.launch("godot4", ["--headless", "-s", "game.gd"], { env: { XDG_DATA_HOME: shop.folder } });
  const { stdout, stderr } = await game.done;
  expectRoles(stdout + stderr);
});

test.skipIf(lacksEngine("Godot 4"))("Godot, with the bot from the reference", async () => {
  const page = guide("godot");
  const scripts = { MyDungeon: "my_dungeon.gd", DungeonLevel: "addons/dungeon_tuner/dungeon_level.gd", Bot: "bot.gd" };
  const shop = await godotProject({
    ...filesIn(page),
    "bot.gd": filesIn(pageOf("docs/reference/godot.md"))["bot.gd"],
    "room.gd": "class_name Room\nextends Node\n",
    "state.gd": "class_name State\nextends Node\n",
    "my_digger.gd": `class_name MyDigger
static func dig(layer, _rooms, _largest):
	var map_seed = randi()
${COMB_IN_GODOT}`,
    "door.tscn":
      '[gd_scene format=3]\n[ext_resource type="Script" path="res://door.gd" id="1"]\n[node name="Door" type="Node2D"]\nscript = ExtResource("1")\n',
    "dungeon_starter/starter.tscn": `[gd_scene format=3]
${Object.entries(scripts)
  .map(([id, path]) => `[ext_resource type="Script" path="res://${path}" id="${id}"]`)
  .join("\n")}
[ext_resource type="PackedScene" path="res://door.tscn" id="Door"]
[sub_resource type="TileSet" id="tiles"]
[node name="MyDungeon" type="Node2D"]
script = ExtResource("MyDungeon")
[node name="Tiles" type="TileMapLayer" parent="."]
tile_set = SubResource("tiles")
[node name="Bot" type="Node" parent="."]
script = ExtResource("Bot")
[node name="DungeonLevel" type="Node" parent="." node_paths=PackedStringArray("bot")]
script = ExtResource("DungeonLevel")
door_scene = ExtResource("Door")
bot = NodePath("../Bot")
`,
  });
  const aims =
    "play: { engine: true }\ntargets: [mean(play.hurt) in 0..1]\nmaps: { train: 60, validation: 40, test: 60 }\n";
  shop.write("study.yaml", filesIn(page)["study.yaml"] + aims);
  const [, tune, exporting] = commandsIn(page);
  const { code, stderr, game } = await pressingPlay(shop, tune, () => startGodot(shop));
  expect(code, stderr).toBe(0);
  game.child.kill();
  await shop.text(...exporting);
  const played = startGodot(shop);
  await until(() => played.stderr !== "" || played.stdout.includes("The player starts at ("));
  played.child.kill();
  expect(played.stderr).toBe("");
});

test.skipIf(lacksEngine("Mono"))(
  "Unity's guide and bot compile beside a game's own Settings, Room and Level",
  async () => {
    const shop = workshop({
      ...filesIn(guide("unity") + pageOf("docs/reference/unity.md")),
      "StandIns.cs": pageOf("test/fixtures/unity/StandIns.cs"),
      "Own.cs": `using UnityEngine.Tilemaps;
    class Settings { } class Room { } class Level { }
    static class MyDigger { public static void Dig(Tilemap floor, Tilemap walls, int seed, int largest) { } }`,
    });
    await shop.text(...commandsIn(guide("unity"))[0]);
    const { code, stdout, stderr } = await shop.launch("mcs", ["-target:library", "-out:game.dll", "-recurse:*.cs"])
      .done;
    expect(code, stdout + stderr).toBe(0);
  },
);

test.skipIf(lacksEngine("Python"))("Crawl gives the manual's tables and curve, and plays from its export", async () => {
  const page = sectionOf(pageOf("docs/examples.md"), "Crawl");
  const game = ["crawl.yaml", "dungeon.py", "game.py", "bot.py"].map((name) => `studies/crawl/${name}`);
  const shop = workshop(Object.fromEntries(game.map((path) => [path, pageOf(path)])));
  shop.write("studies/crawl/descend.py", filesIn(page)["descend.py"]);
  const outputs = await typeLines(shop, [...shellLinesIn(page), "python3 studies/crawl/descend.py"]);
  expect(blocksIn(page, "yaml")).toEqual([pageOf(game[0]).trim()]);
  expect(blocksIn(page, "")).toHaveLength(2);
  for (const table of blocksIn(page, "")) expect(outputs[1]).toContain(table);
  await shop.text("report", "crawl");
  expect(shop.read("report.html")).toContain(/<style[\s\S]*<\/svg>/.exec(pageOf("docs/images/curve.svg"))[0]);
  expect(outputs.at(-1)).toMatch(/^Floor 1: hurt \d+%[\s\S]*^Floor 10/m);
});
