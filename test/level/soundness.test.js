import { expect, test } from "vitest";
import { pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import { cellsIn, doorwayCells, key } from "../support/cells.js";
import { hazardGraph, hazardTiles } from "../support/hazards.js";
import { gatedGraph, graph, lattice, messy, rough } from "../support/layouts.js";
import { Solver } from "../support/solver.js";

const LEVELS = Number(process.env.LEVELS ?? 294);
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
];

const MAPS = [rough, lattice, gatedGraph, messy, (seed) => cave({ seed: 7919 * seed, rooms: 5, settings: {} }), graph];

function checkListing(level, solver) {
  const pairs = level.links.map(({ from, to }) => [from, to].sort().join(" "));
  expect(new Set(pairs).size).toBe(pairs.length);
  for (const link of solver.links.filter(({ lock }) => lock))
    expect(level.links[pairs.indexOf(solver.nameOf(link))]?.lock).toBeUndefined();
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

function checkJourneys(map, level, preset, solver) {
  const all = roomFacts(map, { ...preset, roles: undefined, start: undefined });
  const journeys = solver.journeys({});
  if (!preset.start) {
    expect(Object.fromEntries(all.map(({ id, facts }) => [id, facts.journey]))).toEqual(
      Object.fromEntries([...journeys].filter(([id]) => id !== undefined)),
    );
    for (const { facts } of all) expect(facts.depth).toBeLessThanOrEqual(facts.journey);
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
  for (let seed = 0; seed < LEVELS; seed++) {
    const [map, preset] = [maps[seed % maps.length](seed), PRESETS[seed % PRESETS.length]];
    const level = pick(map, preset);
    const solver = new Solver(map, level, preset);
    const { words, dead, keepsPlainRooms } = solver.judge();
    try {
      expect(level.missed.filter((word) => WORDS.includes(word))).toEqual(words);
      expect(keepsPlainRooms).toBe(true);
      expect(solver.bypassed()).toEqual([]);
      expect(level.deadCells.map(({ x, y }) => key(x, y)).sort()).toEqual(dead.sort());
      checkListing(level, solver);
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
