import { describe, expect, test } from "vitest";
import { generateLevel, makeLevel, pick, presets, readPreset } from "../../src/level/index.ts";
import { ENGINES, gameWith, lacksEngine, runIn } from "../support/engines.js";
import { pythonWithNumpy } from "../support/needs.js";

const PRESET = readPreset({
  ...presets.classic,
  rooms: { one: [20, 40] },
  buckets: presets.classic.buckets.map((bucket, at) => ({ ...bucket, settings: { one: { side: 7 + 2 * at } } })),
});
const SEEDS = [0, 1, -1, 7, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 5, 1798761600000, -(2 ** 53) + 1, 2 ** 53 - 1];
const LIST = SEEDS.join(", ");

// Each generator prints its request, with a whole division of the setting. Its one room is cut off from the other.
const CUT_OFF = '{"start": "a", "rooms": [{"id": "a", "neighbours": ["b"]}, {"id": "b"}, {"id": "c"}]}';

const godotGame = (generator) => `extends SceneTree
const FinalRoom = preload("final_room.gd")
func generate(map_seed, rooms, settings):
	print("= ", map_seed, " ", rooms, " ", settings.side / 2, " ", typeof(map_seed) == TYPE_INT and typeof(rooms) == TYPE_INT)
	settings.side = 0
	return ${CUT_OFF}
func _init():
	for level_seed in [${LIST}]:
		FinalRoom.generate_level(${generator}, level_seed, null, {"attempts": 3})
	var made = FinalRoom.generate_level(${generator}, 1, 9, {"allow": ["unreachable"], "source": "one"})
	print("= ", made.attempts, " ", made.seed)
	if FinalRoom.generate_level(${generator}, 1, 0) == null:
		quit()
`;

const GAMES = {
  TypeScript: [
    "Game.ts",
    `import { generateLevel, type MapRequest, PRESET } from "./finalRoom.js";
    function generate({ seed, rooms, settings }: MapRequest) {
      console.log("=", seed, rooms, Math.trunc(Number(settings.side) / 2), true);
      settings.side = 0;
      return ${CUT_OFF};
    }
    for (const seed of [${LIST}]) generateLevel(generate, PRESET, { seed, attempts: 3 });
    const options = { seed: 1, rooms: 9, source: "one" };
    const made = await generateLevel(async (request) => generate(request), PRESET, { ...options, allow: ["unreachable"] });
    console.log("=", made.attempts, made.seed);`,
  ],
  Mono: [
    "Game.cs",
    `using System; using DungeonTuner;
    class Game {
      static DungeonMap Generate(int seed, int rooms, Settings settings) {
        Console.WriteLine("= " + seed + " " + rooms + " " + (int)settings["side"] / 2 + " true");
        settings["side"] = 0;
        return new DungeonMap { Start = "a", Rooms = { new Room { Id = "a", Neighbours = { "b" } }, new Room { Id = "b" }, new Room { Id = "c" } } };
      }
      static void Main() {
        foreach (long seed in new long[] { ${LIST} }) FinalRoom.GenerateLevel(Generate, seed, attempts: 3);
        var made = FinalRoom.GenerateLevel(Generate, 1, 9, options: new DoorOptions { Allow = { "unreachable" } }, source: "one");
        Console.WriteLine("= " + made.Attempts + " " + made.Seed);
      }
    }`,
  ],
  Python: [
    "Game.py",
    `from final_room import generate_level
def generate(seed, rooms, settings):
    print("=", seed, rooms, settings["side"] // 2, type(seed) is type(rooms) is int)
    settings["side"] = 0
    return ${CUT_OFF}
for seed in [${LIST}]:
    generate_level(generate, seed=seed, attempts=3)
made = generate_level(generate, seed=1, rooms=9, allow=["unreachable"], source="one")
print("=", made["attempts"], made["seed"])`,
  ],
  "Godot 4": ["Game.gd", godotGame("generate")],
  "Godot 3": ["Game.gd", godotGame('funcref(self, "generate")')],
};

const said = (stdout) => stdout.toLowerCase().match(/(?<=^= ).*/gm);

async function run(engine, [file, text], preset = PRESET) {
  const shop = gameWith(engine, { presets: [["crypt", preset]] }, { [file]: text });
  const { stdout, stderr } = await runIn(engine, shop, "Game");
  expect(stderr).not.toMatch(/SCRIPT ERROR|leaked/);
  return [said(stdout), stdout + stderr];
}

// Two rooms and a corridor, away from (0, 0), and not alike when x and y are swapped.
const ROWS = ["...###....", "..........", "...###....", "######...."];
const floorAt = (west, north) =>
  ROWS.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === "." ? [[west + x, north + y]] : [])));
const tuples = (cells, write) => cells.map(([x, y]) => write(x, y)).join(", ");
const bossAt = (x, y) => {
  const { rooms } = pick({ tiles: ROWS, origin: { x, y }, start: { x, y } });
  return Object.values(rooms.find(({ role }) => role === "final").spot).join(" ");
};

const GRIDS = {
  Mono: [
    "Game.cs",
    `using System; using System.Collections.Generic; using System.Linq; using DungeonTuner;
    class Game {
      static void Say(DungeonMap map) { var spot = FinalRoom.Pick(map).Rooms.First(room => room.Role == "final").Spot; Console.WriteLine("= " + spot.X + " " + spot.Y); }
      static void Main() {
        var floor = new HashSet<Tuple<int, int>> { ${tuples(floorAt(-20, 5), (x, y) => `Tuple.Create(${x}, ${y})`)} };
        Say(DungeonMap.FromCells(floor, cell => cell.Item1, cell => cell.Item2, new Cell { X = -20, Y = 5 }));
        var grid = new bool[14, 9];
        foreach (var cell in floor) grid[cell.Item1 + 22, cell.Item2 - 2] = true;
        Say(DungeonMap.FromArray(grid, new Cell { X = 2, Y = 3 }));
      }
    }`,
    [bossAt(-20, 5), bossAt(2, 3)],
  ],
  "Godot 4": [
    "Game.gd",
    `extends SceneTree
const FinalRoom = preload("final_room.gd")
func say(map):
	var spot = FinalRoom.pick(map).rooms.filter(func(room): return room.role == "final")[0].spot
	print("= ", spot.x, " ", spot.y)
func _init():
	var cells = [${tuples(floorAt(-20, 5), (x, y) => `Vector2i(${x}, ${y})`)}]
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_RGB8))
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(1, 0))
	atlas.get_tile_data(Vector2i(1, 0), 0).add_collision_polygon(0)
	var grid = GridMap.new()
	for x in range(-22, -8):
		for y in range(3, 11):
			var is_floor = Vector2i(x, y) in cells
			layer.set_cell(Vector2i(x, y), 0, Vector2i(0 if is_floor else 1, 0))
			grid.set_cell_item(Vector3i(x, -1, y), 0)
			grid.set_cell_item(Vector3i(x, 0, y), -1 if is_floor else 1)
	say(FinalRoom.from_grid(cells, cells[0]))
	say(FinalRoom.from_grid(layer, cells[0]))
	say(FinalRoom.from_grid(layer, cells[0], func(cell): return layer.get_cell_atlas_coords(cell).x == 0))
	say(FinalRoom.from_grid(grid, Vector3i(-20, -1, 5)))
	layer.free()
	grid.free()
	if FinalRoom.from_grid({}) == null:
		quit()
`,
    new Array(4).fill(bossAt(-20, 5)),
  ],
  "Godot 3": [
    "Game.gd",
    `extends SceneTree
const FinalRoom = preload("final_room.gd")
func _init():
	var cells = [${tuples(floorAt(-20, 5), (x, y) => `Vector2(${x}, ${y})`)}]
	var spot = FinalRoom.pick(FinalRoom.from_cells(cells, cells[0])).rooms[1].spot
	print("= ", spot.x, " ", spot.y)
	quit()
`,
    [bossAt(-20, 5)],
  ],
};

for (const engine of Object.keys(ENGINES)) {
  describe.skipIf(lacksEngine(engine))(engine, () => {
    test("a seed asks for the maps that it does in the library, in whole numbers", async () => {
      const asked = [];
      const generate = ({ seed, rooms, settings }) => {
        asked.push(`${seed} ${rooms} ${settings.side >> 1} true`);
        return JSON.parse(CUT_OFF);
      };
      for (const seed of SEEDS) generateLevel(generate, PRESET, { seed, attempts: 3 });
      generateLevel(generate, PRESET, { seed: 1, rooms: 9, allow: ["unreachable"] });
      const [lines, all] = await run(engine, GAMES[engine]);
      expect(lines, all).toEqual([...asked, `1 ${asked.at(-1).split(" ")[0]}`]);
    });

    if (!GRIDS[engine]) return;
    test("its own grids are maps, whose levels have their numbers", async () => {
      const [lines, all] = await run(engine, GRIDS[engine]);
      expect(lines, all).toEqual(GRIDS[engine][2]);
    });
  });
}

test.skipIf(lacksEngine("Godot 3"))(
  "Godot 3 reads a map as far out as it can count, and refuses one beyond",
  async () => {
    const far = (x) => JSON.stringify({ tiles: ROWS, origin: { x, y: 5 }, start: { x, y: 5 } });
    const game = `extends SceneTree
const FinalRoom = preload("final_room.gd")
func _init():
	var spot = FinalRoom.pick(${far(16_000_001)}).rooms[1].spot
	print("= ", spot.x, " ", spot.y)
	print("= ", FinalRoom.pick(${far(-20_000_001)}) == null)
	quit()
`;
    const [lines, all] = await run("Godot 3", ["Game.gd", game]);
    expect(lines, all).toEqual([bossAt(16_000_001, 5), "true"]);
    expect(all).toContain("more than 16 million cells from (0, 0)");
  },
);

const python = pythonWithNumpy();

test.skipIf(!python)(
  "a NumPy array is a map, whichever way round it is indexed, and so is a set of cells",
  async () => {
    const game = `import json, numpy
from final_room import from_array, from_cells, pick
cells = {${tuples(floorAt(2, 3), (x, y) => `(${x}, ${y})`)}}
walkable = numpy.zeros((14, 9), dtype=bool, order="F")
walkable[tuple(zip(*cells))] = True
start = numpy.argwhere(walkable)[0]
for map in [from_array(walkable, "xy", start), from_array(walkable.T * 1, "yx", start), from_cells(cells, (2, 3))]:
    print("=", *pick(json.loads(json.dumps(map)))["rooms"][1]["spot"].values())`;
    const shop = gameWith("Python", { presets: [["crypt", PRESET]] }, { "game.py": game });
    const { stdout, stderr } = await shop.launch(python, ["game.py"]).done;
    expect(said(stdout), stderr).toEqual(new Array(3).fill(bossAt(2, 3)));
  },
);

const STOCKED = readPreset({ ...presets.classic, things: { bat: 6 } });
const STAR =
  '{"start": "a", "rooms": [{"id": "a", "neighbours": ["b", "c", "d", "e"]}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"}]}';
const stockedInGodot = (callable) => `extends SceneTree
const FinalRoom = preload("final_room.gd")
func generate(_seed, _rooms = 0, _settings = {}):
	return ${STAR}
func _init():
	for made in [FinalRoom.generate_level(${callable}, 7), FinalRoom.make_level(${callable}, 1, {"seed": 7})]:
		for thing in made.level.things:
			print("= ", thing.room)
	quit()
`;
const STOCKED_GAMES = {
  Mono: [
    "Game.cs",
    `using System; using DungeonTuner;
    class Game {
      static DungeonMap Map() => new DungeonMap { Start = "a", Rooms = { new Room { Id = "a", Neighbours = { "b", "c", "d", "e" } }, new Room { Id = "b" }, new Room { Id = "c" }, new Room { Id = "d" }, new Room { Id = "e" } } };
      static void Main() {
        foreach (var made in new[] { FinalRoom.GenerateLevel((seed, rooms, settings) => Map(), 7), FinalRoom.MakeLevel(attempt => Map(), options: new DoorOptions { Seed = 7 }) })
          foreach (LevelThing thing in made.Level.Things) Console.WriteLine("= " + thing.Room);
      }
    }`,
  ],
  Python: [
    "Game.py",
    `from final_room import generate_level, make_level
for made in [generate_level(lambda *_: ${STAR}, seed=7), make_level(lambda _: ${STAR}, seed=7)]:
    for thing in made["level"]["things"]:
        print("=", thing["room"])`,
  ],
  "Godot 4": ["Game.gd", stockedInGodot("generate")],
  "Godot 3": ["Game.gd", stockedInGodot('funcref(self, "generate")')],
};

for (const [engine, game] of Object.entries(STOCKED_GAMES)) {
  test.skipIf(lacksEngine(engine))(`${engine} gives a call's seed to the things, as the library does`, async () => {
    const made = [generateLevel, makeLevel].map((call) => call(() => JSON.parse(STAR), STOCKED, { seed: 7 }));
    const [rooms, output] = await run(engine, game, STOCKED);
    expect(rooms, output).toEqual(made.flatMap(({ level }) => level.things.map(({ room }) => room)));
  });
}
