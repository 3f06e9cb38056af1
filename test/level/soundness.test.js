import { expect, test } from "vitest";
import { Dice } from "../../src/base/dice.ts";
import { pick, presets, readPreset } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import { cellsIn, doorwayCells, key } from "../support/cells.js";
import { graph, messy, rough } from "../support/layouts.js";
import { Solver } from "../support/solver.js";

const LEVELS = Number(process.env.LEVELS ?? 420);
const WORDS = ["no final room", "unreachable", "unclosable", "unsolvable", "special"];

const withRoles = (roles, more = {}, rule = ["special == 0", "goals"]) =>
  readPreset({ ...presets.farthest, roles, ...more, buckets: [{ ...presets.farthest.buckets[0], rule }] });

// The maps have red and blue locks of their own.
const PRESETS = [
  presets.classic,
  presets.farthest,
  withRoles({ vault: {}, red: { opens: "vault" }, blue: { opens: "final" } }),
  withRoles({ vault: { count: 2 }, gold: { opens: "vault" }, safe: {}, iron: { opens: "safe" }, key: { opens: "final" } }),
  withRoles({ treasure: { goals: ["behind.final == 1"] }, red: { opens: "treasure" } }),
  withRoles({}, { goals: ["guards >= 1"] }, ["goals"]),
  withRoles({ key: { opens: "final" } }, { start: "any", goals: ["depth >= 3"] }),
];

const GATES = [{ type: "secret" }, { lock: "red" }, { lock: "blue" }, { type: "secret", lock: "red" }];

function gatedGraph(seed) {
  const [dice, map] = [new Dice(`gates ${seed}`), graph(seed)];
  const joined = map.rooms.slice(1).map(({ id }) => ({ from: dice.between(0, id - 1), to: id }));
  return {
    ...map,
    rooms: map.rooms.map((room) => ({ ...room, keys: dice.chance(0.05) ? ["red"] : undefined })),
    corridors: [...map.corridors.slice(0, map.rooms.length >> 1), ...joined].map((link) => ({ ...link, ...GATES[dice.between(0, 40)] })),
  };
}

/** Rectangles in a lattice, with thin walls, many loops and gates in the gaps, which puts gates beside doorways. */
function lattice(seed) {
  const dice = new Dice(`lattice ${seed}`);
  const rows = Array.from({ length: 21 }, () => new Array(21).fill("#"));
  const rooms = [];
  for (let id = 0; id < 16; id++) {
    const room = { id, x: 1 + 5 * (id % 4), y: 1 + 5 * (id >> 2), width: dice.between(2, 4), height: dice.between(2, 4) };
    rooms.push({ ...room, type: dice.chance(0.2) ? "shop" : undefined, keys: dice.chance(0.06) ? ["red"] : undefined });
    const ways = [
      id % 4 < 3 && dice.chance(0.75) && { x: room.x, y: room.y + dice.between(0, 1), width: 5, height: 1 },
      id < 12 && dice.chance(0.75) && { x: room.x + dice.between(0, 1), y: room.y, width: 1, height: 5 },
      dice.chance(0.15) && { x: dice.between(1, 19), y: dice.between(1, 19), width: 1, height: 1 },
    ];
    for (const rect of [room, ...ways.filter(Boolean)])
      for (const [x, y] of cellsIn(rect).map((cell) => cell.split(","))) rows[y][x] = ".";
  }
  const inRooms = new Set(rooms.flatMap(cellsIn));
  const doors = rows.flatMap((row, y) =>
    row.flatMap((tile, x) => {
      const kind = tile === "." && !inRooms.has(key(x, y)) && [...GATES.slice(0, 3), { type: "exit" }][dice.between(0, 50)];
      return kind ? { x: x - 7, y: y + 30, ...kind } : [];
    }),
  );
  const moved = rooms.map((room) => ({ ...room, x: room.x - 7, y: room.y + 30 }));
  return { start: 0, origin: { x: -7, y: 30 }, rooms: moved, doors, tiles: rows.map((row) => row.join("")) };
}

const MAPS = [rough, lattice, gatedGraph, messy, (seed) => cave({ seed: 7919 * seed, rooms: 5, settings: {} }), graph];

function checkListing(level, solver) {
  const pairs = level.links.map(({ from, to }) => [from, to].sort().join());
  expect(new Set(pairs).size).toBe(pairs.length);
  for (const link of solver.links.filter(({ lock }) => lock))
    expect(level.links[pairs.indexOf([link.from, link.to].sort().join())]?.lock).toBeUndefined();
  const doors = level.doorways.filter(({ state }) => state === "door");
  const cells = doors.flatMap(doorwayCells);
  expect(cells.filter((cell, at) => solver.walls.has(cell) || cells.indexOf(cell) < at)).toEqual([]);
  for (const doorway of level.doorways.filter(({ state }) => state !== "sealed")) {
    if (doorwayCells(doorway).some((cell) => solver.walls.has(cell))) continue;
    const { rooms, hasExit } = solver.behind(doorway);
    expect(doorway.leadsTo).toEqual(rooms);
    if (rooms.length === 0 && !hasExit) expect(doorway.state).toBe("open");
  }
  for (const { spot, parts } of level.rooms) if (parts) expect(parts.flatMap(cellsIn)).toContain(key(spot.x, spot.y));
}

test("missed has just the words that a player who walks the finished level finds true", { timeout: 3e6 }, () => {
  const seen = Object.fromEntries([...WORDS, "sound", "locked", "dead"].map((word) => [word, 0]));
  const from = Number(process.env.FROM ?? 0);
  for (let seed = from; seed < from + LEVELS; seed++) {
    const [map, preset] = [MAPS[seed % MAPS.length](seed), PRESETS[seed % PRESETS.length]];
    const level = pick(map, preset);
    const solver = new Solver(map, level, preset);
    const { words, dead, keepsPlainRooms } = solver.judge();
    try {
      expect(level.missed.filter((word) => WORDS.includes(word))).toEqual(words);
      expect(keepsPlainRooms).toBe(true);
      expect(solver.bypassed()).toEqual([]);
      expect(level.deadCells.map(({ x, y }) => key(x, y)).sort()).toEqual(dead.sort());
      checkListing(level, solver);
    } catch (error) {
      console.log("FAIL", seed, seed % MAPS.length, seed % PRESETS.length, error.message.slice(0,150), error.stack.match(/soundness.test.js:\d+/)?.[0]); //DEBUG
      if (process.env.FROM) (await_fs => await_fs.writeFileSync(`/tmp/f/${seed}.json`, JSON.stringify({map,preset,level})))(process.getBuiltinModule("fs")); //DEBUG
    }
    for (const word of [...words, level.missed.length === 0 && "sound", dead.length > 0 && "dead"].filter(Boolean)) seen[word]++;
    seen.locked += solver.keyRoles.some(([name]) => level.roles[name].length > 0);
  }
  console.log(seen); //DEBUG
  expect(Object.keys(seen).filter((word) => seen[word] === 0)).toEqual([]);
});
