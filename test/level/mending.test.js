import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pick, presets, readPreset } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import { CARVED } from "../support/carved.js";
import { around, cellsIn, key, parse } from "../support/cells.js";
import { tilesByCell } from "../support/furnish.js";
import { hazardTiles } from "../support/hazards.js";
import { asTiles, lattice, messy, rough } from "../support/layouts.js";

const LEVELS = Number(process.env.LEVELS ?? 210);
const mending = (mend) => readPreset({ ...presets.classic, mend });
const WAYS = [
  true,
  "doorways",
  ["Unreachable"],
  "deadEnds",
  "twins",
  true,
  ["doorways", "unreachable", "deadEnds", "twins"],
];
const MAPS = [
  ...[rough, lattice, CARVED.chained, CARVED["rot.js Rogue"], (seed) => asTiles(messy(seed))],
  (seed) => cave({ seed: 7919 * seed, rooms: 4, settings: {} }),
  (seed) => ({ start: 0, tiles: CARVED.chained(seed).tiles }),
  hazardTiles,
  hazardTiles,
  (seed) => ({ ...rough(seed), diagonals: true }),
];

const NO_ORIGIN = { x: 0, y: 0 };
const floorOf = (map) =>
  new Set([...tilesByCell(map)].filter(([, tile]) => !"# ".includes(tile)).map(([cell]) => cell));

function edited(map, { edits, rooms }) {
  const rows = map.tiles.map((row) => [...row]);
  const { origin = NO_ORIGIN } = map;
  for (const { x, y, to } of edits) rows[y - origin.y][x - origin.x] = to === "wall" ? "#" : ".";
  // Rooms that were found keep their cells, so they are now listed.
  const listed = map.rooms?.map((room, at) => ({
    id: room.id,
    type: room.type,
    keys: room.keys,
    parts: rooms[at].parts,
  }));
  return {
    ...map,
    tiles: rows.map((row) => Array.from(row, (tile) => tile ?? "#").join("")),
    rooms: listed ?? rooms.map(({ id, parts }) => ({ id, parts })),
  };
}

/** For each place, the first of the places that it hangs together with. */
function partsOf(places, floor, stepsFrom, shut = []) {
  const first = new Map();
  for (const [at, place] of places.entries()) {
    const seen = new Set(first.has(place) ? [] : [place]);
    for (const cell of seen) {
      first.set(cell, at);
      for (const next of stepsFrom(cell)) if (floor.has(next) && !shut.includes(next)) seen.add(next);
    }
  }
  return places.map((place) => first.get(place));
}

const isGate = ({ type, lock, oneWay }) => lock || oneWay || type === "secret";

/** The cells that each leads to, by a step or by one of the links that `isTaken`, whichever way they lead. */
function stepsOn({ diagonals, corridors = [] }, { rooms }, isTaken) {
  const cellOf = (end) => (({ x, y }) => key(x, y))(rooms.find(({ id }) => id === end)?.spot ?? end);
  const links = corridors.filter(isTaken).map(({ from, to }) => [from, to].map(cellOf));
  if (!diagonals && links.length === 0) return around;
  return (cell) => {
    const [x, y] = parse(cell);
    const corners = diagonals ? [-1, 1].flatMap((east) => [key(x + east, y - 1), key(x + east, y + 1)]) : [];
    return [...around(cell), ...corners, ...links.filter((ends) => ends.includes(cell)).flat()];
  };
}

const unsoundIn = ({ doorways }) => doorways.filter(({ sound }) => !sound).length;

function checkPromises(map, mend) {
  const [plain, level] = [pick(map), pick(map, mending(mend))];
  const built = edited(map, level);
  const [before, after] = [floorOf(map), floorOf(built)];
  expect(level.rooms.map(({ parts }) => parts)).toEqual(plain.rooms.map(({ parts }) => parts));
  const doors = (map.doors ?? []).map((door) => ({ ...door, cell: key(door.x, door.y) }));
  const kept = [...level.rooms.flatMap(({ parts }) => parts.flatMap(cellsIn)), ...doors.map(({ cell }) => cell)];
  expect(kept.filter((cell) => !after.has(cell))).toEqual([]);

  const coordinates = [0, 1].map((axis) => [...before].map((cell) => parse(cell)[axis]));
  const ends = coordinates.map((along) => [Math.min(...along), Math.max(...along)]);
  const isInBox = (...point) =>
    point.every((coordinate, axis) => coordinate >= ends[axis][0] && coordinate <= ends[axis].at(-1));
  expect(level.edits.filter(({ x, y, to }) => !isInBox(x, y) || before.has(key(x, y)) !== (to === "wall"))).toEqual([]);

  const gates = doors.filter(isGate).map(({ cell }) => cell);
  const exits = doors.filter(({ cell }) => !gates.includes(cell)).map(({ cell }) => cell);
  const places = [...level.rooms.map(({ spot }) => key(spot.x, spot.y)), ...exits];
  const [partsWere, zonesWere, parts, zones] = [before, after].flatMap((floor) => [
    partsOf(
      places,
      floor,
      stepsOn(map, level, () => true),
    ),
    partsOf(
      places,
      floor,
      stepsOn(map, level, (link) => !isGate(link)),
      gates,
    ),
  ]);
  // What hung together still does, with a gate between just where there was one.
  const pairs = [...places.keys()].flatMap((one) =>
    [...places.keys()].filter((other) => partsWere[other] === partsWere[one]).map((other) => [one, other]),
  );
  const isChanged = ([one, other]) =>
    parts[other] !== parts[one] || (zones[other] === zones[one]) !== (zonesWere[other] === zonesWere[one]);
  expect(pairs.filter(isChanged)).toEqual([]);
  // A blank row parts two floors.
  const isOneFloor = map.tiles.every((row) => row.trim() !== "");
  if (typeof mend === "string") expect(unsoundIn(level)).toBeLessThanOrEqual(unsoundIn(plain));
  else if (gates.length === 0 && !map.corridors?.some(isGate) && isOneFloor)
    expect(level.missed).not.toContain("unreachable");
  // The level is that of the map as the game builds it, which needs no more mending.
  expect({ ...pick(built, mending(mend)), rooms: [] }).toEqual({ ...level, rooms: [], edits: [] });
  return level.edits;
}

test("mending keeps its promises, cell by cell", { timeout: 3e6 }, () => {
  const seen = new Set();
  for (let seed = 0; seed < LEVELS; seed++) {
    const mend = WAYS[seed % WAYS.length];
    try {
      for (const { to } of checkPromises(MAPS[seed % MAPS.length](seed), mend))
        seen.add(`${mend.length === 4 ? "all" : mend} ${to}`);
    } catch (error) {
      error.message = `level ${seed}: ${error.message}`;
      throw error;
    }
  }
  expect([...seen].sort()).toEqual([
    "Unreachable floor",
    "all floor",
    "all wall",
    "deadEnds wall",
    "doorways floor",
    "doorways wall",
    "true floor",
    "true wall",
    "twins wall",
  ]);
});

test("a doorway is narrowed to the corridor behind it, and a diagonal leak is plugged", () => {
  const load = (path) => JSON.parse(readFileSync(new URL(`../fixtures/${path}.json`, import.meta.url), "utf8"));
  const level = pick(load("tiles/door-along-wall"), mending(true));
  expect(level.doorways.find(({ entrance }) => entrance)).toMatchObject({ x: 7, y: 1, width: 1, sound: true });
  const leaky = load("broken/diagonal-leak");
  expect(pick(leaky, presets.farthest).missed).toEqual(["unclosable"]);
  expect(pick(leaky, readPreset({ ...presets.farthest, mend: true }))).toMatchObject({ finalRoom: "boss", missed: [] });
});

test("a word that names nothing to mend is refused", () => {
  expect(() => mending("doorway s")).toThrow(/doorways/);
});
