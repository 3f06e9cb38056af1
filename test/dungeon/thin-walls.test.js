import { describe, expect, test } from "vitest";
import { readDungeon } from "../../src/dungeon/read.ts";
import { toFile } from "../../src/dungeon/write.ts";
import { fromPrefabs, fromScreens, fromStoreys, pick, roomFacts } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { caseMap, presetOf } from "../support/level-cases.js";
import { hallwayMap, prefabMap, screensMap } from "../support/thin-maps.js";

const PLAIN = presetOf();
const room = (id, x, y, width, height, more) => ({ id, x, y, width, height, ...more });
const doorsOf = ({ doorways }) =>
  doorways.flatMap(({ door }) => (door ? `${door.centre.x} ${door.centre.y}` : [])).sort();
const sealedOf = ({ doorways }) =>
  doorways.flatMap(({ state, room: id, x, y, facing }) => (state === "sealed" ? `${id} ${x} ${y} ${facing}` : []));
const depthsOf = ({ rooms }) => rooms.map(({ depth }) => depth);
const factsOf = (map, fact) => roomFacts(map, PLAIN).map(({ facts }) => facts[fact]);
const PAIR = { start: "a", rooms: [room("a", 0, 0, 3, 3), room("b", 3, 0, 3, 3)] };

describe("prefabs", () => {
  test("sockets give three doors and a sealed socket, and the throne is final", () => {
    const level = pick(caseMap("sockets.json"), PLAIN);
    expect(level).toMatchObject({ finalRoom: "throne", missed: [], faults: [], links: [] });
    expect(doorsOf(level)).toEqual(["10 2.5", "2.5 6", "8.5 6"]);
    expect(sealedOf(level)).toEqual(["hall -1 2 east"]);
  });

  test("the same doors as cells are refused by the name of side, and are the same three with thin walls", () => {
    const map = caseMap("sockets-as-cells.json");
    expect(() => pick(map, PLAIN)).toThrow(/the door at \(2, 5\) lies inside room "hall".*"side"/);
    expect(doorsOf(pick({ ...map, thinWalls: true }, PLAIN))).toEqual(["10 2.5", "2.5 6", "8.5 6"]);
  });

  test("a link between rooms that touch is a door in the middle, with the link's lock and direction", () => {
    const corridors = [{ from: "a", to: "b", lock: "Red", oneWay: true }];
    const level = pick(
      { ...PAIR, rooms: [{ ...PAIR.rooms[0], keys: ["red"] }, PAIR.rooms[1]], thinWalls: true, corridors },
      PLAIN,
    );
    expect(level.links).toEqual([]);
    expect(level.doorways.find(({ door }) => door)).toMatchObject({
      room: "b",
      x: 2,
      y: 1,
      needs: ["Red"],
      oneWay: "east",
    });
  });

  test("a door that both rooms list is one, and takes the keys of both", () => {
    const doors = [
      { x: 2, y: 0, side: "east", lock: "red" },
      { x: 3, y: 0, side: "West", lock: "blue" },
    ];
    const level = pick({ ...PAIR, rooms: [{ ...PAIR.rooms[0], keys: ["red", "blue"] }, PAIR.rooms[1]], doors }, PLAIN);
    expect(level.doorways.flatMap(({ needs }) => needs ?? [])).toEqual(["red", "blue"]);
  });

  test("an exit on an edge is never sealed", () => {
    const doors = [
      { x: 2, y: 0, side: "east" },
      { x: 5, y: 0, side: "east", width: 2, type: "exit" },
    ];
    const level = pick({ ...PAIR, doors }, PLAIN);
    expect(sealedOf(level)).toEqual([]);
    expect(level.walls.filter(({ x, side }) => x === 5 && side === "east")).toEqual([{ x: 5, y: 2, side: "east" }]);
  });

  test("an exit of a prefab leads out, and not through its neighbour's wall", () => {
    const sockets = ["west", "east"].map((side, at) => ({ x: 2 * at, y: 0, side, type: "exit" }));
    const level = pick(fromPrefabs([room("a", 0, 0, 3, 3, { sockets }), room("b", 3, 0, 3, 3)], "a"), PLAIN);
    expect([depthsOf(level), sealedOf(level)]).toEqual([[0, -1], ["a 3 0 west"]]);
    expect(() => fromPrefabs(PAIR.rooms)).toThrow(/no prefab has "sockets"/);
  });

  test.each([
    { x: 1, y: 1, side: "east" },
    { x: 3, y: 0, side: "west" },
    { x: 2, y: 2, side: "east", width: 2 },
    { x: 2, y: 0, z: 1, side: "east" },
  ])("a socket that is not on its prefab's outer wall is refused (%#)", (socket) => {
    expect(() => fromPrefabs([room("a", 10, 10, 3, 3, { sockets: [socket] })])).toThrow(
      /room "a": the socket .* is not on its outer wall/,
    );
  });

  test("a socket that faces a blank wall is sealed, and mending opens it before any other wall", () => {
    const map = fromPrefabs(
      [room("a", 0, 0, 3, 3, { sockets: [{ x: 2, y: 2, side: "east" }] }), room("b", 3, 0, 3, 3)],
      "a",
    );
    expect(sealedOf(pick(map, PLAIN))).toEqual(["a 3 2 west"]);
    const mended = pick(map, presetOf({ mend: true }));
    expect(mended).toMatchObject({ missed: [], edits: [{ x: 2, y: 2, side: "east", to: "floor" }] });
    expect(sealedOf(mended)).toEqual([]);
  });
});

describe("corridors", () => {
  const apart = {
    thinWalls: true,
    start: "a",
    rooms: [room("a", 0, 0, 3, 3, { keys: ["red"] }), room("b", 6, 0, 3, 3)],
  };
  const segments = [{ x: 3, y: 1, width: 3, height: 1 }];

  test.each([
    ["a locked one", { lock: "red" }, [0, 1]],
    ["one whose key is missing", { lock: "blue" }, [0, -1]],
    ["a secret one", { type: "secret" }, [0, -1]],
    ["one that leads only there", { from: "a", to: "b", oneWay: true }, [0, 1]],
    ["one that leads only back", { from: "b", to: "a", oneWay: true }, [0, -1]],
  ])("%s is as it is between thick walls", (_, gate, depths) => {
    const map = { ...apart, corridors: [{ segments, ...gate }] };
    for (const thinWalls of [true, false]) expect(depthsOf(pick({ ...map, thinWalls }, PLAIN))).toEqual(depths);
  });

  test("two locked cells across a wide one leave no way between them", () => {
    const doors = [
      { x: 4, y: 0, lock: "blue" },
      { x: 4, y: 1, lock: "green" },
    ];
    expect(
      depthsOf(pick({ ...apart, corridors: [{ segments: [{ x: 3, y: 0, width: 3, height: 2 }] }], doors }, PLAIN)),
    ).toEqual([0, -1]);
  });
});

describe("screens and mazes", () => {
  test("letters, masks in any order, flags and lists give one level", () => {
    const start = { x: 0, y: 0 };
    const forms = [
      {
        screens: [
          ["E", "WS"],
          ["", "N"],
        ],
      },
      {
        screens: [
          ["r", " ld "],
          [null, "u"],
        ],
      },
      {
        screens: [
          [2, 12],
          [0, 1],
        ],
      },
      {
        screens: [
          [8, "6"],
          [0, 1],
        ],
        sides: "UDLR",
      },
      {
        screens: [
          [
            [false, true, false, false],
            ["west", "South"],
          ],
          [[], { sides: [{ x: 0, y: -1 }] }],
        ],
      },
      fromScreens([
        { x: 0, y: 0, sides: "E" },
        { x: 1, y: 0, sides: "WS" },
        { x: 1, y: 1, sides: "N" },
      ]),
    ];
    const [first, ...others] = forms.map((map) => pick({ ...map, start }, PLAIN));
    expect(doorsOf(first)).toEqual(["1 0.5", "1.5 1"]);
    for (const level of others) expect(level).toEqual(first);
  });

  test("flags by name are sides too, and a screen with none of our words for them is refused", () => {
    const start = { x: 0, y: 0 };
    const depths = (screens) => depthsOf(pick({ screens, start }, PLAIN));
    expect(
      depths([
        [
          { N: true, E: false },
          { W: false, N: true },
        ],
      ]),
    ).toEqual([0, -1]);
    expect(depths([[{ right: 1, type: "shop" }, { sides: { West: true } }]])).toEqual([0, 1]);
    expect(depths([["east", ["left"]]])).toEqual([0, 1]);
    expect(() => depths([[{ doors: "E" }, { doors: "W" }]])).toThrow(/no screen has an open side/);
    expect(() => fromScreens([{ x: 0, y: 0, z: 1, sides: "EU" }])).toThrow(/up or down is unclear/);
  });

  test("a maze's listed rooms have only the walls that it lists, unless it says that they are walled in", () => {
    const rooms = [room("a", 0, 0, 2, 2), room("b", 3, 0, 3, 2)];
    const map = { start: "a", tiles: ["......", "......"], solid: "#", rooms, walls: [{ x: 1, y: 0, side: "east" }] };
    const entranceWidth = (given) => pick(given, PLAIN).doorways.find(({ entrance }) => entrance).width;
    expect([entranceWidth(map), entranceWidth({ ...map, thinWalls: true })]).toEqual([2, 1]);
    expect(entranceWidth(toFile(readDungeon(map)))).toBe(2);
  });

  test("rooms are found between the walls of a maze", () => {
    const walls = [{ x: 2, y: 0, side: "east", width: 2 }];
    const level = pick({ tiles: ["@.....", "......", "......"], solid: "#", walls }, PLAIN);
    expect(level.rooms.map(({ parts }) => parts)).toEqual([0, 3].map((x) => [{ x, y: 0, width: 3, height: 3 }]));
    expect(doorsOf(level)).toEqual(["3 2.5"]);
  });

  test.each([
    [["+--+--+--+", "|@       |", "+--+  +--+", "|        |", "+--+--+--+"], "+-|"],
    [["┌───┬───┐", "│ @     │", "├───┐   │", "│       │", "└───┴───┘"], undefined],
    [[" _______", "|@  |  _|", "| |___| |", "|_______|"], "_|"],
  ])("a maze drawn with lines is refused", (tiles, solid) => {
    expect(() => pick({ tiles, solid }, PLAIN)).toThrow(/maze drawn with lines.*"screens"/);
  });
});

describe("storeys", () => {
  const layers = [
    ["@...#", "...##", "...##"],
    ["#....", "##...", "##..."],
  ];
  const corridors = [{ from: { x: 3, y: 0, z: 0 }, to: { x: 1, y: 0, z: 1 } }];

  test("layers come back as layers, and every cell has its storey", () => {
    const level = pick({ layers, corridors }, presetOf({ things: { rat: { count: 1, in: "final" } } }));
    expect(level).toMatchObject({ layers, origin: { x: 0, y: 0, z: 0 }, things: [{ z: 1 }], missed: [] });
    expect(level.tiles).toBeUndefined();
    expect(level.rooms.map(({ spot }) => spot)).toEqual([
      { x: 1, y: 1, z: 0 },
      { x: 3, y: 1, z: 1 },
    ]);
  });

  test("a tall room joins its storeys, with thick walls too", () => {
    const rooms = [room("a", 0, 0, 3, 3), room("tall", 4, 0, 3, 3, { storeys: 2 }), room("b", 0, 0, 3, 3, { z: 1 })];
    const map = {
      start: "a",
      rooms,
      corridors: [0, 1].map((z) => ({ segments: [{ x: 3, y: 1, z, width: 1, height: 1 }] })),
    };
    expect(depthsOf(pick(map, PLAIN))).toEqual([0, 1, 2]);
    expect([factsOf(map, "area"), factsOf(map, "walk"), factsOf(map, "beeline")]).toEqual([
      [9, 9, 9],
      [0, 2, 5],
      [0, 4, 1],
    ]);
  });

  test("rooms far apart, in any direction, are within the limit", () => {
    const rooms = [room("a", -900_000_000, 0, 3, 3), room("b", 900_000_000, 5_000_000, 3, 3, { z: 70_000 })];
    const level = pick({ thinWalls: true, start: "a", rooms, corridors: [{ from: "a", to: "b" }] }, PLAIN);
    expect(level.rooms[1].spot).toEqual({ x: 900_000_001, y: 5_000_001, z: 70_000 });
  });

  test("stairs lead up, and not into the room below them", () => {
    const square = (z) => [0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) => ({ x: at % 3, y: Math.floor(at / 3), z }));
    const map = fromStoreys([...square(0), ...square(1), ...square(2)], [{ x: 2, y: 2, z: 1 }], { x: 0, y: 0, z: 1 });
    expect(depthsOf(pick(map, PLAIN))).toEqual([-1, 0, 1]);
    expect(() => fromStoreys([...square(0), ...square(2)], [{ x: 2, y: 2, z: 0 }])).toThrow(
      /no stairs lead to any floor.*\(2, 2, 0\)/,
    );
  });

  test("mending digs round a staircase", () => {
    const stairs = [{ from: { x: 3, y: 0, z: 0 }, to: { x: 3, y: 4, z: 1 } }];
    const ground = ["###.###", "#######", "..###..", "..###..", "#######"];
    const rooms = [room(0, 0, 2, 2, 2), room(1, 5, 2, 2, 2)];
    const map = { thinWalls: true, start: 0, rooms, layers: [ground, ["#", "#", "#", "#", "###."]], corridors: stairs };
    const { edits, missed } = pick(map, presetOf({ mend: true }));
    expect(missed).toEqual([]);
    expect(edits.length).toBeGreaterThan(3);
    expect(edits.filter(({ x }) => x === 3)).toEqual([]);
  });
});

test.each([
  [
    { ...PAIR, doors: [{ x: 2, y: 0, side: "up" }] },
    /the door at \(2, 0\): "side" is north, east, south or west, not "up"/,
  ],
  [{ ...PAIR, doors: [{ x: 40, y: 0, side: "east" }] }, /the door at \(40, 0\) has no floor on either side/],
  [{ ...PAIR, doors: [{ x: 0, y: 0, side: "east", lock: "red" }] }, /lies within room "a"/],
  [{ ...PAIR, doors: [{ x: 2, y: 0, side: "east", oneWay: "north" }] }, /its "oneWay" is east or west/],
  [
    {
      ...PAIR,
      doors: [
        { x: 2, y: 0, side: "east", oneWay: true },
        { x: 3, y: 0, side: "west", oneWay: true },
      ],
    },
    /one-way in both/,
  ],
  [{ ...PAIR, thinWalls: true, doors: [{ x: 1, y: 1, type: "door" }] }, /needs the "side"/],
  [{ start: "a", rooms: [room("a", 0, 0, 3, 3, { z: 0.5 })] }, /"z" counts storeys/],
  [
    { start: "a", rooms: [room("a", 0, 0, 3, 3, { storeys: 2 }), room("b", 2, 2, 3, 3, { z: 1 })] },
    /overlap at \(2, 2, 1\)/,
  ],
  [{ layers: [["#@..", "#...", "#..."]], corridors: [{ from: { x: 1, y: 1 }, to: { x: 1, y: 1 } }] }, /to itself.*"z"/],
  [
    { ...PAIR, corridors: [{ segments: [{ x: 0, y: 3, z: 1, width: 6, height: 1 }] }] },
    /has a storey, and no room has/,
  ],
  [{ screens: [["E", "X"]] }, /the screen at \(1, 0\) is "X"/],
  [{ layers: [["..."], ["...", 7]] }, /^layer 2: /],
  [{ thinWalls: true, start: "a", rooms: [room("a", 0, 0, 2001, 2000)] }, /with thin walls the limit is 4 million/],
])("a flaw is named with its place (%#)", (map, message) => {
  expect(() => pick(map, PLAIN)).toThrow(message);
});

test("a game's own lists under our names are passed over", () => {
  const own = { walls: [{ x: 1, y: 1 }], layers: [{ name: "floor" }], screens: 4, sides: 6, passages: [{ length: 3 }] };
  const ignored = [];
  readDungeon({ ...PAIR, ...own }, {}, ignored);
  expect(ignored.map(({ what }) => what)).toEqual(Object.keys(own));
  expect(pick({ ...PAIR, ...own }, PLAIN)).toEqual(pick(PAIR, PLAIN));
});

test("a map that is written out again, as for an examples file, has the same facts", () => {
  const withoutRooms = (seed) => ({ ...hallwayMap(seed), rooms: undefined, start: undefined });
  for (let seed = 0; seed < 80; seed++) {
    const map = [prefabMap, hallwayMap, screensMap, withoutRooms][seed % 4](seed);
    const { dungeon, start } = surveyOf(readDungeon(map), [], true);
    const again = JSON.parse(JSON.stringify(toFile(dungeon, start)));
    const facts = (given) => roomFacts(given, PLAIN).map((ofRoom) => ({ ...ofRoom.facts, luck: 0 }));
    expect(facts(again), `seed ${seed}`).toEqual(facts({ ...map, start: again.start }));
  }
});
