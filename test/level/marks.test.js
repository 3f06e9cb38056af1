import { describe, expect, test } from "vitest";
import { pick, roomFacts } from "../../src/level/index.ts";
import { caseMap, presetOf, WITH_KEY } from "../support/level-cases.js";

const tileAt = ({ tiles }, { x, y }) => tiles[y][x];
const spotsIn = (level) => level.rooms.filter(({ role }) => role).map(({ spot }) => spot);
const entranceOf = (level) => level.doorways.find(({ entrance }) => entrance);

describe("nobody stands on a mark or on terrain", () => {
  test.each(["spot-on-exit.txt", "lava.txt"])("in %s", (file) => {
    const map = caseMap(file);
    expect(spotsIn(pick(map, WITH_KEY)).map((spot) => tileAt(map, spot))).toEqual([".", ".", "."]);
  });

  test("nor on the end of a link, or on a cell that the map lists", () => {
    const level = pick({ ...caseMap("key-on-trapdoor.json"), marks: [{ x: 14, y: 2 }] }, WITH_KEY);
    expect(spotsIn(level)).toEqual([
      { x: 2, y: 1 },
      { x: 8, y: 1 },
      { x: 14, y: 1 },
    ]);
  });

  const flooded = (tile) => ({
    tiles: ["#############", `#...###${tile}##...#`, `#.@....${tile}.....#`, "#############"],
  });

  test("a room with no other floor has its spot on terrain, and one that marks cover has none and no role", () => {
    const wet = { tiles: ["...###~~~", ".@....~~~", "...###~~~"] };
    expect(tileAt(wet, pick(wet).rooms[1].spot)).toBe("~");
    const { rooms, roles } = pick(
      { ...flooded("$$"), rooms: [1, 7, 11].map((x, id) => ({ id, x, y: 1, width: 2, height: 2 })) },
      WITH_KEY,
    );
    expect([rooms[1].spot, roles.key]).toEqual([undefined, []]);
  });

  test("the legend decides over the size of a patch, and in a grid of numbers all floor is plain", () => {
    const lava = caseMap("lava.txt");
    expect(tileAt(lava, pick({ ...lava, legend: { "~": "floor" } }).rooms[2].spot)).toBe("~");
    const numbers = {
      tiles: [
        [0, 0, 0, 1, 0, 0, 0],
        [0, 0, 0, 0, 0, 7, 0],
        [0, 0, 0, 1, 0, 0, 0],
      ],
      solid: 1,
      start: 0,
    };
    expect(pick(numbers).rooms[1].spot).toEqual({ x: 5, y: 1 });
  });
});

test("no door is hung on an exit", () => {
  const level = pick(caseMap("door-on-exit.txt"));
  expect([entranceOf(level).state, level.missed]).toEqual(["open", ["unclosable"]]);
});

test.each([
  ["dead-chest.txt", presetOf()],
  ["up-stairs-sealed.txt", presetOf({ start: "any" })],
])("in %s the mark can still be reached", (file, preset) => {
  const level = pick(caseMap(file), preset);
  expect(level.doorways.filter(({ state }) => state === "sealed")).toHaveLength(1);
  expect([level.deadCells, level.tiles[5], level.missed]).toEqual([[], caseMap(file).tiles[5], []]);
});

test("the entrance is the way without a trap, and then the widest", () => {
  expect(entranceOf(pick(caseMap("trap-on-only-way.txt")))).toMatchObject({ x: 18, y: 6 });
  expect(entranceOf(pick(caseMap("wide-body.txt"))).cells).toEqual([
    { x: 21, y: 9 },
    { x: 21, y: 10 },
  ]);
});

describe("mending", () => {
  const mended = (file, mend = true) => pick(caseMap(file), presetOf({ mend }));

  test("digs no water, and nothing from one floor into the other", () => {
    expect(mended("dig-water.json")).toMatchObject({ edits: [], missed: ["unreachable"] });
    const { edits, missed } = mended("between-floors.json");
    expect([edits.filter(({ x }) => x < 18), edits.length > 0, missed]).toEqual([[], true, []]);
  });

  test("fills blind corridors only when asked, and stops at a mark", () => {
    expect(mended("blind-corridors.txt").edits).toEqual([]);
    expect(mended("blind-corridors.txt", ["deadEnds"]).tiles.slice(5).join("")).toMatch(/^#+$/);
    const { tiles } = caseMap("blind-corridors.txt");
    const level = pick({ tiles, marks: [{ x: 10, y: 5 }] }, presetOf({ mend: "deadEnds" }));
    expect(level.tiles.slice(5, 7).map((row) => row.indexOf("."))).toEqual([10, -1]);
  });

  test("keeps the best of several passages, and any with a mark", () => {
    const twins = (lower) => ({
      tiles: ["@........", "...###...", `...${lower}...`, "...###...", "........."],
      start: 0,
    });
    const openRows = (map) => pick(map, presetOf({ mend: "twins", goals: ["guards >= 0"] })).edits.map(({ y }) => y);
    expect(openRows(twins("..."))).toEqual([2, 2, 2, 4, 4, 4]);
    expect(openRows(twins(".$."))).toEqual([4, 4, 4]);
  });
});

describe("finished tiles", () => {
  const LOOP = [
    "###########",
    "#...###...#",
    "#.........#",
    "#...###...#",
    "##.#####.##",
    "##.......##",
    "###########",
  ];
  const FINISHED = LOOP.map((row, y) => (y > 3 ? "###########" : row));

  test.each([
    ["text", (row) => row],
    ["other characters", (row) => row.replaceAll("#", "🧱").replaceAll(".", " ")],
    ["a table", (row) => [...row].map((tile) => (tile === "#" ? 12 : 0)).join(",")],
    ["lists of numbers", (row) => [...row].map((tile) => +(tile === "#"))],
    ["lists of flags", (row) => [...row].map((tile) => tile === ".")],
  ])("come back as %s, from the map's origin", (_, written) => {
    const map = { tiles: LOOP.map(written), origin: { x: -4, y: 9 }, start: 0 };
    const before = structuredClone(map);
    expect(pick(map)).toMatchObject({ tiles: FINISHED.map(written), origin: map.origin });
    expect(map).toEqual(before);
  });

  test("are left out of a level whose map has none", () => {
    expect(Object.keys(pick(caseMap("star.json")))).not.toContain("tiles");
  });
});

test("a goal on skippable puts the final room on the way to the exit", () => {
  const map = caseMap("boss-skipped.txt");
  expect(roomFacts(map).map(({ facts }) => facts.skippable)).toEqual([0, 0, 1, 1]);
  expect(pick(map, presetOf({ goals: ["skippable == 0"] }))).toMatchObject({ finalRoom: 1, missed: [] });
});

test("a room of the type exit is an exit, on a graph too", () => {
  const map = caseMap("star.json");
  map.rooms[3].type = "Exit";
  const unskipped = roomFacts(map).filter(({ facts }) => facts.skippable === 0);
  expect(unskipped.map(({ id }) => id)).toEqual(["s", "hub", "a1", "a2"]);
});

test("a lake gets no role and is not final, unless most rooms are like it", () => {
  const tiles = [
    "...#...#...#~~~",
    "......@.....~~~",
    "...#...#...#~~~",
    "#####.#########",
    "####...########",
    "####...########",
  ];
  const level = pick({ tiles }, WITH_KEY);
  expect([spotsIn(level).map((spot) => tileAt({ tiles }, spot)), level.missed]).toEqual([[".", ".", "."], []]);
  const carpeted = ["~~~#~~~#~~~#~~~", "~~~.~~~.~~~.~~~", "~~~#~~~#~~~#~~~"];
  expect(pick({ tiles: carpeted, start: 0 }, WITH_KEY)).toMatchObject({ finalRoom: 3, missed: [] });
});

test("mending fills in no terrain", () => {
  const tiles = ["...###...", ".@.......", "...###...", ...new Array(6).fill("#$#######"), "#.#######"];
  expect(pick({ tiles }, presetOf({ mend: "deadEnds" })).edits).toEqual([{ x: 1, y: 9, to: "wall" }]);
});
