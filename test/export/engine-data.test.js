import { expect, test } from "vitest";
import { fromPrefabs, fromScreens, fromStoreys, pick, presets } from "../../src/level/index.ts";
import { gameWith, lacksEngine, runIn } from "../support/engines.js";

// Each language makes three maps from data as a game has it, and prints what the library gives for them.

const SCREENS = [
  { x: -1, y: 2, sides: "E" },
  { x: 0, y: 2, sides: "WSN" },
  { x: 0, y: 3, sides: "NE" },
  { x: 1, y: 3, sides: "W" },
];
const PREFABS = [
  {
    id: "hall",
    x: 2,
    y: 1,
    width: 4,
    height: 3,
    sockets: [{ x: 3, y: 0, side: "east", width: 2, lock: "red" }],
    keys: ["red"],
  },
  {
    id: "tower",
    x: 6,
    y: 1,
    width: 2,
    height: 2,
    storeys: 2,
    sockets: [
      { x: 0, y: 0, side: "west", width: 2 },
      { x: 1, y: 1, z: 1, side: "south" },
    ],
  },
  {
    id: "loft",
    x: 6,
    y: 3,
    z: 1,
    width: 3,
    height: 3,
    sockets: [
      { x: 1, y: 0, side: "north" },
      { x: 2, y: 2, side: "east" },
    ],
  },
];
const square = (west, z) => [0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) => [west + (at % 3), 4 + Math.floor(at / 3), z]);
const FLOOR = [...square(0, -1), [3, 5, -1], [5, 5, 0], [6, 5, 0], ...square(7, 0)];
const STAIRS = [[4, 5, -1]];

const asCells = (cells) => cells.map(([x, y, z]) => ({ x, y, z }));
const MAPS = [
  fromScreens(SCREENS, { x: -1, y: 2 }),
  fromPrefabs(PREFABS, "hall"),
  fromStoreys(asCells(FLOOR), asCells(STAIRS), { x: 0, y: 4, z: -1 }),
];

function summaryOf(map) {
  const { rooms, doorways, walls = [] } = pick(map, presets.farthest);
  const { x, y, z = 0 } = rooms.find(({ role }) => role === "final").spot;
  const count = (state) => doorways.filter((doorway) => doorway.state === state).length;
  return [x, y, z, count("door"), count("sealed"), walls.length].join(" ");
}

const each = (items, write) => items.map(write).join(", ");

const godotGame = (cell2, cell3, rect, setItem) => `extends SceneTree
const FinalRoom = preload("final_room.gd")
func say(map):
	var level = FinalRoom.pick(map)
	var states = {"door": 0, "sealed": 0, "open": 0}
	for doorway in level.doorways:
		states[doorway.state] += 1
	for room in level.rooms:
		if room.role == "final":
			print("= ", room.spot.x, " ", room.spot.y, " ", room.spot.get("z", 0), " ", states.door, " ", states.sealed, " ", level.get("walls", []).size())
func _init():
	say(FinalRoom.from_screens({${cell2}(-1, 2): [${cell2}.RIGHT], ${cell2}(0, 2): {"W": true, "S": true, "N": true, "E": false, "type": "hub"}, ${cell2}(0, 3): 3, ${cell2}(1, 3): "L"}, ${cell2}(-1, 2)))
	var prefabs = ${JSON.stringify(PREFABS)}
	prefabs[0] = {"id": "hall", "rect": ${rect}(2, 1, 4, 3), "keys": ["red"], "sockets": prefabs[0].sockets}
	say(FinalRoom.from_prefabs(prefabs, "hall"))
	var grid = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_name(0, "Floor")
	for cell in [${each(FLOOR, ([x, y, z]) => `${cell3}(${x}, ${z}, ${y})`)}]:
		${setItem("cell", 0)}
	${setItem(`${cell3}(4, -1, 5)`, 1)}
	${setItem(`${cell3}(3, -1, 4)`, 2)}
	say(FinalRoom.from_storeys(grid, ["Floor"], 1, ${cell3}(0, -1, 4)))
	grid.free()
	quit()
`;

const sharpSocket = ({ x, y, z = null, side, width = null, lock = null }) =>
  `new MapDoor { X = ${x}, Y = ${y}, Z = ${z}, Side = "${side}", Width = ${width}, Lock = ${JSON.stringify(lock)} }`;
const sharpPrefab = ({ id, x, y, z = null, width, height, storeys = null, keys = [], sockets }) =>
  `Tuple.Create(new Room { Id = "${id}", X = ${x}, Y = ${y}, Z = ${z}, Width = ${width}, Height = ${height}, Storeys = ${storeys}, Keys = new List<string> { ${each(keys, (key) => `"${key}"`)} } }, new[] { ${each(sockets, sharpSocket)} })`;
const sharpCells = (cells) => `new[] { ${each(cells, (cell) => `new[] { ${cell} }`)} }`;

const GAMES = {
  Mono: [
    "Game.cs",
    `using System; using System.Collections.Generic; using System.Linq; using DungeonTuner;
    [Flags] enum Open { Up = 1, Down = 2, Left = 4, Right = 8 }
    static class Game {
      static void Say(DungeonMap map) {
        var level = FinalRoom.Pick(map);
        var spot = level.Rooms.First(room => room.Role == "final").Spot;
        Func<string, int> count = state => level.Doorways.Count(doorway => doorway.State == state);
        Console.WriteLine("= " + string.Join(" ", spot.X, spot.Y, spot.Z, count("door"), count("sealed"), level.Walls?.Count ?? 0));
      }
      static void Main() {
        var screens = new[] { Tuple.Create(-1, 2, Open.Right), Tuple.Create(0, 2, Open.Left | Open.Down | Open.Up), Tuple.Create(0, 3, Open.Up | Open.Right), Tuple.Create(1, 3, Open.Left) };
        Say(DungeonMap.FromScreens(screens, own => new Cell { X = own.Item1, Y = own.Item2 }, own => own.Item3, new Cell { X = -1, Y = 2 }, "UDLR"));
        Say(DungeonMap.FromPrefabs(new[] { ${each(PREFABS, sharpPrefab)} }, own => own.Item1, own => own.Item2, "hall"));
        Say(DungeonMap.FromStoreys(${sharpCells(FLOOR)}, ${sharpCells(STAIRS)}, own => new Cell { X = own[0], Y = own[1], Z = own[2] }, new Cell { X = 0, Y = 4, Z = -1 }));
      }
    }`,
  ],
  Python: [
    "Game.py",
    `from final_room import from_prefabs, from_screens, from_storeys, pick
screens = {(-1, 2): {(1, 0)}, (0, 2): {"sides": "WSN", "type": "hub"}, (0, 3): 3, (1, 3): [False, False, False, True]}
for map in [from_screens(screens, (-1, 2)), from_prefabs(${JSON.stringify(PREFABS)}, "hall"), from_storeys(${JSON.stringify(FLOOR)}, {(4, 5, -1)}, (0, 4, -1))]:
    level = pick(map)
    spot = next(room["spot"] for room in level["rooms"] if room["role"] == "final")
    states = [doorway["state"] for doorway in level["doorways"]]
    print("=", spot["x"], spot["y"], spot.get("z", 0), states.count("door"), states.count("sealed"), len(level.get("walls", [])))`,
  ],
  "Godot 4": [
    "Game.gd",
    godotGame("Vector2i", "Vector3i", "Rect2i", (cell, item) => `grid.set_cell_item(${cell}, ${item})`),
  ],
  "Godot 3": [
    "Game.gd",
    godotGame(
      "Vector2",
      "Vector3",
      "Rect2",
      (cell, item) => `grid.set_cell_item(${cell}.x, ${cell}.y, ${cell}.z, ${item})`,
    ),
  ],
};

test("the library finds the final room of each on its own storey, and seals the sockets that meet none", () => {
  expect(MAPS.map(summaryOf)).toEqual(["1 3 0 3 1 10", "7 4 1 2 1 35", "8 5 0 1 0 0"]);
});

for (const [engine, [file, text]] of Object.entries(GAMES)) {
  test.skipIf(lacksEngine(engine))(
    `${engine} makes maps of screens, prefabs and storeys in one call each`,
    async () => {
      const shop = gameWith(engine, { presets: [["crypt", presets.farthest]] }, { [file]: text });
      const { stdout, stderr } = await runIn(engine, shop, "Game");
      expect(stderr).not.toMatch(/SCRIPT ERROR/);
      expect(stdout.match(/(?<=^= ).*/gm), stdout + stderr).toEqual(MAPS.map(summaryOf));
    },
  );
}
