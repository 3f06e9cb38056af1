import { expect, test } from "vitest";
import { pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import { cellsIn, doorwayCells, key } from "../support/cells.js";
import { furnished, furnitureOf, tilesByCell, withEdits } from "../support/furnish.js";
import { hazardGraph, hazardTiles } from "../support/hazards.js";
import { gatedGraph, graph, lattice, messy, rough } from "../support/layouts.js";
import { Solver } from "../support/solver.js";

const LEVELS = Number(process.env.LEVELS ?? 330);
const FIRST = Number(process.env.FIRST_LEVEL ?? 0);
const WORDS = ["no final room", "unreachable", "unclosable", "unsolvable", "special"];

const withRoles = (roles, more = {}, rule = ["special == 0", "goals"]) =>
  readPreset({ ...presets.farthest, roles, ...more, buckets: [{ ...presets.farthest.buckets[0], rule }] });

// The maps have red and blue locks of their own.
const PRESETS = [
  presets.classic,
  presets.farthest,
  withRoles({ vault: {}, red: { opens: "vault" }, blue: { opens: "final" } }),
  withRoles({
    vault: { count: "1..3" },
    gold: { opens: "vault" },
    safe: {},
    iron: { opens: "safe" },
    key: { opens: "final" },
  }),
  withRoles({ treasure: { goals: ["behind.final == 1"] }, red: { opens: "treasure" } }),
  withRoles({}, { goals: ["guards >= 1"] }, ["goals"]),
  withRoles({ key: { opens: "final" } }, { start: "any", goals: ["depth >= 3"] }),
  withRoles({ sun: { opens: "final" }, moon: { opens: "final" }, shrine: { count: "1..3", apart: 3 } }),
  withRoles({ key: { opens: "final" } }, { goals: ["skippable == 0"], start: { prefer: { luck: 1 } } }),
  withRoles({ key: { opens: "final" } }, { mend: true }),
  withRoles({}, { mend: ["doorways", "unreachable", "deadEnds", "twins"] }),
];

const MAPS = [rough, lattice, gatedGraph, messy, (seed) => cave({ seed: 7919 * seed, rooms: 5, settings: {} }), graph];

function checkListing(level, solver) {
  const pairs = level.links.map(({ from, to }) => [from, to].sort().join(" "));
  expect(new Set(pairs).size).toBe(pairs.length);
  for (const link of solver.links.filter(({ lock }) => lock))
    expect(level.links[pairs.indexOf(solver.nameOf(link))]?.lock).toBeUndefined();
  const doors = level.doorways.filter(({ state }) => state === "door");
  expect(level.doorways.map(({ cells }) => keysOfCells(cells))).toEqual(level.doorways.map(doorwayCells));
  const cells = doors.flatMap(doorwayCells);
  expect(cells.filter((cell, at) => solver.walls.has(cell) || cells.indexOf(cell) < at)).toEqual([]);
  const unwalled = level.doorways.filter((doorway) => !doorwayCells(doorway).some((cell) => solver.walls.has(cell)));
  const behind = unwalled.map((doorway) => solver.behind(doorway));
  expect(unwalled.map(({ leadsTo }) => leadsTo)).toEqual(behind.map(({ rooms }) => rooms));
  const blind = unwalled.filter((_, at) => behind[at].rooms.length === 0 && !behind[at].hasExit);
  expect(blind.filter(({ state }) => state !== "open")).toEqual([]);
}

const keysOfCells = (cells) => cells.map(({ x, y }) => key(x, y));

function checkFurniture(map, level, solver) {
  const { marks, terrain } = furnitureOf(map);
  const built = level.doorways.filter(({ state }) => state !== "open").flatMap(({ cells }) => cells);
  const changed = keysOfCells([...built, ...level.edits, ...level.deadCells]);
  expect(changed.filter((cell) => marks.has(cell))).toEqual([]);
  const isMisplaced = ({ spot, parts, role }) => {
    const free = parts.flatMap(cellsIn).filter((cell) => !marks.has(cell));
    const plain = free.filter((cell) => !terrain.has(cell));
    if (free.length > 0) return !(plain.length > 0 ? plain : free).includes(key(spot.x, spot.y));
    return map.tiles !== undefined && ![null, "start"].includes(role);
  };
  expect(level.rooms.filter((room) => room.parts && isMisplaced(room))).toEqual([]);
  if (!map.tiles) return;
  expect(keysOfCells(level.edits).filter((cell) => terrain.has(cell))).toEqual([]);
  const [given, finished] = [map, level].map(tilesByCell);
  const dug = keysOfCells(level.edits.filter(({ to }) => to === "floor"));
  expect(dug.filter((cell) => given.get(cell) === "%")).toEqual([]);
  const walled = new Set([
    ...solver.walls,
    ...keysOfCells([...level.deadCells, ...level.edits.filter(({ to }) => to === "wall")]),
  ]);
  const expected = (cell) => (walled.has(cell) ? "#" : dug.includes(cell) ? "." : (given.get(cell) ?? "#"));
  expect([...finished].filter(([cell, tile]) => tile !== expected(cell))).toEqual([]);
}

function checkSkippable(map, level, preset, solver) {
  const exits = solver.exits.filter((cell) => solver.roomAt.get(cell) !== level.start && !solver.isBesideStart(cell));
  const { facts } = roomFacts(map, preset).find(({ id }) => id === level.finalRoom);
  const { reached } = solver.walk({ shut: solver.placesOf.get(level.finalRoom) });
  expect(facts.skippable).toBe(+exits.some((cell) => reached.has(cell)));
}

function checkJourneys(map, level, preset, solver) {
  if (!preset.start) {
    const all = roomFacts(map, { ...preset, roles: undefined });
    const journeys = solver.journeys({});
    expect(Object.fromEntries(all.map(({ id, facts }) => [id, facts.journey]))).toEqual(
      Object.fromEntries([...journeys].filter(([id]) => id !== undefined)),
    );
    expect(all.filter(({ facts }) => !(facts.depth <= facts.journey))).toEqual([]);
  }
  if (!solver.keyRoles.some(([name]) => level.roles[name].length > 0)) return;
  const { journey } = roomFacts(map, preset).find(({ id }) => id === level.finalRoom).facts;
  expect(journey).toBe(solver.journeys({ built: true }).get(level.finalRoom));
}

test.each([
  ["keys, secret doors and ragged floor", MAPS],
  ["one-way doors, spent keys, diagonals and stairs", [hazardTiles, hazardGraph, hazardTiles]],
])("with %s, missed has just the words that a player who tries every state finds true", { timeout: 3e6 }, (_, maps) => {
  const seen = Object.fromEntries([...WORDS, "sound", "locked", "dead"].map((word) => [word, 0]));
  for (let seed = FIRST; seed < FIRST + LEVELS; seed++) {
    const bare = maps[seed % maps.length](seed);
    const map = seed % 5 === 0 ? bare : furnished(bare, seed);
    const preset = { ...PRESETS[seed % PRESETS.length], ...(!map.tiles && { mend: undefined }) };
    const level = pick(map, preset);
    const solver = new Solver(withEdits(map, level), level, preset, furnitureOf(map).marks);
    const { words, dead, keepsPlainRooms } = solver.judge();
    try {
      // The product errs on the safe side here: a lock counts as a way round the entrance if its key lies anywhere in reach,
      // though the player be stranded there, or have just one of two.
      const doubles = [...solver.gates].filter(([, { lock }]) => `${lock}` === "small,small").map(([cell]) => cell);
      const isInDoubt = solver.hasHazards && (words.includes("unsolvable") || doubles.length > 0);
      const isExcused = (word) => word === "unclosable" && !words.includes(word) && isInDoubt;
      const sure = (cells) => cells.filter((cell) => !doubles.includes(cell)).sort();
      expect(level.missed.filter((word) => WORDS.includes(word) && !isExcused(word))).toEqual(words);
      expect(keepsPlainRooms).toBe(true);
      expect(solver.bypassed()).toEqual([]);
      expect(sure(keysOfCells(level.deadCells))).toEqual(sure(dead));
      checkListing(level, solver);
      checkFurniture(map, level, solver);
      if (level.finalRoom !== null && !solver.hasHazards) checkSkippable(map, level, preset, solver);
      if (solver.hasHazards) checkJourneys(map, level, preset, solver);
    } catch (error) {
      error.message = `level ${seed}: ${error.message}`;
      throw error;
    }
    for (const word of [...words, level.missed.length === 0 && "sound", dead.length > 0 && "dead"].filter(Boolean))
      seen[word]++;
    seen.locked += solver.keyRoles.some(([name]) => level.roles[name].length > 0);
  }
  expect(Object.keys(seen).filter((word) => seen[word] === 0)).toEqual([]);
});
