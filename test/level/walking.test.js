import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { contentKey } from "../../src/dungeon/content-key.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { toFile } from "../../src/dungeon/write.ts";
import { pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { furnished } from "../support/furnish.js";
import { hazardGraph, hazardTiles, ONE_WAY_CORRIDOR } from "../support/hazards.js";
import { graph } from "../support/layouts.js";
import { presetWith } from "../support/roles.js";

const load = (name) => JSON.parse(readFileSync(new URL(`../fixtures/walking/${name}.json`, import.meta.url), "utf8"));
const seeds = (count) => [...new Array(count).keys()];
const factBy = (fact, map, preset) =>
  Object.fromEntries(roomFacts(map, preset).map(({ id, facts }) => [id, facts[fact]]));
const messages = ({ faults }) => faults.map(({ message }) => message);

/** From links like "a-b", "a>b" for one-way, and "a-b:red" for a lock. It starts in s. */
function linked(text, keys = {}, more = {}) {
  const corridors = text.split(" ").map((link) => {
    const [, from, way, to, lock] = /(\w+)([->])(\w+):?(\w*)/.exec(link);
    return { from, to, lock, oneWay: way === ">" };
  });
  const ids = new Set(corridors.flatMap(({ from, to }) => [from, to]));
  return { start: "s", rooms: [...ids].map((id) => ({ id, keys: keys[id] })), corridors, ...more };
}

test.each([
  ["nested-vaults", "v3", 7, [], []],
  ["small-keys", "lair", 3, ["unsolvable"], ["spend small on pantry; then stair cannot be opened"]],
  ["drop", "lair", 5, ["unsolvable"], ["go one way to pit; then lair cannot be opened without gold"]],
  ["diagonal-tunnel", 2, 2, [], []],
  ["teleporter", 3, 3, [], []],
  ["lock-bypassed", "lair", 3, [], ['a lock by room "s" shuts nothing off, as a way round it needs no key "red"']],
])("in %s the final room is %s, at depth %d", (name, finalRoom, depth, missed, faults) => {
  const level = pick(load(name));
  expect(level).toMatchObject({ finalRoom, missed });
  expect(level.rooms.find(({ id }) => id === finalRoom).depth).toBe(depth);
  expect(messages(level)).toEqual(faults);
});

test("enough small keys, or a way back up, make those levels sound", () => {
  const [keys, drop] = ["small-keys", "drop"].map(load);
  keys.rooms[0].keys.push("SMALL");
  drop.corridors.push({ from: "tunnel", to: "top", oneWay: true });
  expect([keys, drop].map((map) => pick(map).missed)).toEqual([[], []]);
});

test("a key that no play brings to its lock opens nothing", () => {
  const inPit = pick(linked("s>pit s-a s-b:red", { pit: ["red"] }));
  const usedUp = pick(linked("s-a:small a-b:small", { s: ["small"] }, { spent: "Small" }));
  for (const level of [inPit, usedUp]) {
    expect(level.rooms.find(({ id }) => id === "b").depth).toBe(-1);
    expect(level.missed).toEqual(["unreachable", "unsolvable"]);
  }
  expect(messages(usedUp)).toEqual(['no play brings a key "small" to a lock by room "a"']);
});

test("a link that is listed from both ends is one lock", () => {
  expect(
    pick(linked("s-a:small a-s:small a-b:small b-a:small", { s: ["small", "small"] }, { spent: ["small"] })).missed,
  ).toEqual([]);
});

test("depth goes by way of each lock's key, and journey by way of all", () => {
  const map = linked("s-x s-y s-a:red a-b:blue", { x: ["red"], y: ["blue"] });
  expect(factBy("depth", map)).toEqual({ s: 0, x: 1, y: 1, a: 3, b: 4 });
  expect(factBy("journey", map)).toEqual({ s: 0, x: 1, y: 1, a: 3, b: 6 });
  expect(factBy("depth", linked("s-x x-a:red", { x: ["red"] }))).toEqual({ s: 0, x: 1, a: 2 });
});

test("the entrance is the way that a player comes, though a locked one is shorter", () => {
  const level = pick(
    linked("s-end:red s-a a-b b-end s-c c-d d-e", { e: ["red"] }),
    presetWith([], {}, ["leaf == 0", "depth == 3"]),
  );
  expect(level).toMatchObject({
    mainPath: ["s", "a", "b", "end"],
    links: [{ from: "s", to: "end", state: "sealed" }],
    faults: [],
  });
});

test("journey counts a role's key, so a goal on it puts the boss far from that", () => {
  const map = linked("s-a a-b b-c s-x x-y");
  const preset = presetWith(["journey >= 8"], { key: { opens: "final", goals: ["leaf == 1"] } });
  expect(factBy("journey", map, preset)).toMatchObject({ c: 7, y: 8 });
  expect(pick(map, preset)).toMatchObject({ finalRoom: "y", roles: { key: ["c"] }, missed: [] });
  expect(() => presetWith([], { shop: { goals: ["journey > 2"] } })).toThrow(/for the final room/);
});

test("a way that only leads out of the final room stays, and one that leads in is sealed", () => {
  const deepest = presetWith([], {}, ["depth == 3"]);
  expect(pick(linked("s-a a-b b-end end>s"), deepest)).toMatchObject({ finalRoom: "end", links: [], missed: [] });
  expect(pick(linked("s-a a-b b-end a-c c>end"), deepest).links).toEqual([{ from: "c", to: "end", state: "sealed" }]);
});

test("a role's key goes where no drop leaves it behind", () => {
  const roles = { key: { opens: "final", prefer: { leaf: 1 } } };
  const preset = presetWith(["depthShare == 1"], roles);
  expect(pick(linked("s-loft s>pit pit-b b-end"), preset)).toMatchObject({
    finalRoom: "end",
    roles: { key: ["pit"] },
    missed: [],
  });
  const spent = linked("s-a:small a-b", { s: ["small"] }, { spent: ["small"] });
  expect(pick(spent, presetWith([], { small: { opens: "final" } })).missed).toEqual(["role small"]);
});

test("a one-way corridor leads one way on both sides of a crossing", () => {
  expect(factBy("depth", ONE_WAY_CORRIDOR)).toEqual({ hall: 0, pit: 1, west: 1, east: 1 });
  expect(Object.keys(factBy("depth", { ...ONE_WAY_CORRIDOR, start: "west" }))).toEqual(["pit", "west", "east"]);
  expect(Object.keys(factBy("depth", { ...ONE_WAY_CORRIDOR, start: "pit" }))).toEqual(["pit"]);
  const oneWays = pick(ONE_WAY_CORRIDOR).doorways.flatMap(({ room, oneWay }) => (oneWay ? `${room} ${oneWay}` : []));
  expect(oneWays).toEqual(["hall east", "pit south"]);
});

test("walk takes diagonal steps and teleporters", () => {
  expect(factBy("walk", load("diagonal-tunnel"))).toEqual({ 0: 0, 1: 4, 2: 11 });
  expect(factBy("walk", load("teleporter"))).toEqual({ 0: 0, 1: 4, 2: 9, 3: 15 });
});

test("a teleporter into the final room is sealed or locked by its cells", () => {
  const [near, far] = [
    { x: 1, y: 1 },
    { x: 19, y: 3 },
  ];
  const map = { ...load("teleporter"), corridors: [{ from: near, to: far }] };
  const preset = presetWith(["guards >= 0"], { key: { opens: "final" } }, ["guards == 1", "depth == 1", "beeline > 9"]);
  expect(pick(map, preset).links).toEqual([
    { from: 0, to: 3, state: "door", lock: "key", needs: ["key"], cells: [near, far] },
  ]);
});

test("stairs add to a grid of screens", () => {
  const rooms = [0, 4, 20, 24].map((x, id) => ({ id, x, y: 0, width: 4, height: 4 }));
  const level = pick({ start: 0, rooms, corridors: [{ from: { x: 5, y: 1 }, to: { id: 2, x: 0, y: 0 } }] });
  expect(level.mainPath).toEqual([0, 1, 2, 3]);
});

test("a preset's diagonals hold for a map that does not say", () => {
  const { tiles } = load("diagonal-tunnel");
  const preset = readPreset({ ...presets.classic, diagonals: true });
  expect([{ tiles }, { tiles, diagonals: false }].map((map) => pick(map, preset).missed)).toEqual([
    [],
    ["unreachable"],
  ]);
  const bySource = readPreset({ ...presets.classic, sources: { caves: { diagonals: true }, halls: {} } });
  expect(() => pick(ONE_WAY_CORRIDOR, bySource)).toThrow(/name the source/);
});

test("chokepoints are the rooms without which a room is cut off", () => {
  for (const map of seeds(40).flatMap((seed) => [graph(seed), { ...hazardGraph(seed), spent: undefined }])) {
    const open = { ...map, corridors: map.corridors.map(({ from, to, oneWay }) => ({ from, to, oneWay })) };
    const reachedWithout = (room) => {
      const seen = new Set([map.start]);
      for (const here of seen)
        for (const { from, to, oneWay } of here === room ? [] : open.corridors)
          if (from === here || (to === here && !oneWay)) seen.add(from + to - here);
      return seen;
    };
    const others = map.rooms.filter(({ id }) => id !== map.start).map(({ id }) => reachedWithout(id));
    for (const { id, facts } of roomFacts(open))
      expect(facts.chokepoints).toBe(others.filter((seen) => !seen.has(id)).length);
  }
});

test("progress is where along the main path a room branches off", () => {
  const map = linked("s-a a-b b-c c-end s-early b-side side-deep");
  const at = (progress) =>
    pick(
      map,
      presetWith(["depth == 4", "depthShare == 1"], {
        shop: { goals: [`progress.final == ${progress}`], count: "1..9" },
      }),
    ).roles.shop;
  expect([0, 0.25, 0.5, 0.75].map(at)).toEqual([["early"], ["a"], ["deep", "side", "b"], ["c"]]);
});

test("a role with a range gets as many rooms as leave enough for the others", () => {
  const map = linked("s-a a-end s-x s-y s-z");
  const fill = (roles) => pick(map, presetWith(["depth == 2"], roles));
  const leaves = (count) => ({ goals: ["leaf == 1"], count });
  expect(fill({ gold: leaves("1..2") }).roles).toEqual({ gold: ["x", "y"] });
  expect(fill({ gold: leaves(" 1 .. 100") }).roles).toEqual({ gold: ["x", "y", "z"] });
  expect(fill({ gold: leaves("1..3"), shop: leaves(1) })).toMatchObject({
    roles: { gold: ["x", "y"], shop: ["z"] },
    missed: [],
  });
  expect(fill({ gold: leaves("0..3"), shop: leaves(3) })).toMatchObject({ roles: { gold: [] }, missed: [] });
  expect(fill({ gold: leaves("4..5") }).missed).toEqual(["role gold"]);
  for (const count of ["3..1", "0..0", "1..101", "1.5..2", "-1..2", "some", "1..", ".", "1..2..3", -1, [1, 3]])
    expect(() => fill({ gold: { count } })).toThrow(/count is a whole number from 1 to 100, or a range like 1..3/);
});

test("sealing a room of a ring is weighed against the key beyond it", () => {
  const ring = linked(
    `s-r0 ${seeds(11)
      .map((at) => `r${at}-r${at + 1}`)
      .join(" ")} r11-s:red`,
    { r5: ["red"] },
  );
  expect(roomFacts(ring).flatMap(({ id, candidate }) => (candidate ? id : []))).toEqual(
    seeds(7).map((at) => `r${at + 5}`),
  );
});

const hub = (locks, keys) =>
  linked(
    seeds(locks)
      .map((at) => `s-r${at}:small`)
      .join(" "),
    Object.fromEntries(["s", ...seeds(keys).map((at) => `r${at}`)].map((id) => [id, ["small"]])),
    { spent: ["small"] },
  );

test.each([
  [hub(33, 0), "the map has 33 locks that spend a key; the limit is 32."],
  [
    linked(
      `s>a ${seeds(33)
        .map((at) => `a-r${at}:k${at}`)
        .join(" ")}`,
    ),
    "need 33 different keys",
  ],
  [
    { ...load("teleporter"), corridors: [{ from: { x: 10, y: 1 }, to: 0 }] },
    "corridor 1 ends at (10, 1), which is not on the floor.",
  ],
  [
    { ...load("teleporter"), doors: [{ x: 5, y: 2, lock: "a" }], corridors: [{ from: { x: 5, y: 2 }, to: 3 }] },
    "ends on the door at (5, 2)",
  ],
  [
    { ...load("teleporter"), doors: [{ x: 5, y: 2, oneWay: true }] },
    'the door at (5, 2): "oneWay" is north, east, south or west, not true.',
  ],
  [
    { ...load("drop"), corridors: [{ from: "top", to: "pit", oneWay: "east" }] },
    'corridor 1: "oneWay" is true or false, not "east".',
  ],
  [{ ...load("drop"), corridors: [{ from: "top", to: { x: 1, y: 1 } }] }, "needs x, y, width and height"],
  [
    { ...ONE_WAY_CORRIDOR, corridors: [{ ...ONE_WAY_CORRIDOR.corridors[0], to: null }] },
    "needs the rooms that it leads",
  ],
  [{ ...load("drop"), spent: [["small"]] }, '"spent" must be a list of names'],
])("what cannot be walked is refused: %#", (map, message) => {
  expect(() => pick(map)).toThrow(message);
});

test("past the limit of situations a level counts as unsolvable, and a map whose rooms are in doubt is refused", () => {
  expect(pick(hub(16, 16)).missed).toEqual([]);
  const { missed, faults } = pick(hub(24, 24));
  expect([missed, faults[0].message]).toEqual([["unsolvable"], expect.stringContaining("too many ways to play")]);
  const withVault = hub(24, 24);
  withVault.rooms.push({ id: "vault" });
  withVault.corridors.push({ from: "s", to: "vault", lock: ["small", "small"] });
  expect(() => pick(withVault)).toThrow("more than the limit of 100,000 situations");
  const plenty = hub(32, 0);
  plenty.rooms[0].keys = new Array(32).fill("small");
  expect(pick(plenty).missed).toEqual([]);
});

test("a map that we write has the same level, and one that walks otherwise another content key", () => {
  for (const map of [
    ONE_WAY_CORRIDOR,
    ...seeds(30).flatMap((seed) => [hazardTiles(seed), furnished(hazardTiles(seed), seed)]),
  ])
    expect(pick(JSON.parse(JSON.stringify(toFile(readDungeon(map)))))).toEqual(pick(map));
  const maps = ["s-a", "s>a", "a>s", "s-a:k"].map((link) => linked(`s-b b-a ${link}`, { s: ["k"] }));
  const keys = [...maps, { ...maps[3], spent: ["k"] }].map((map) => contentKey(surveyOf(readDungeon(map), [])));
  expect(new Set(keys).size).toBe(5);
});
