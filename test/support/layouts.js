import fc from "fast-check";
import { Dice } from "../../src/base/dice.ts";
import { toFile } from "../../src/dungeon/write.ts";
import { builtInGenerator } from "../../src/sources/generators/index.ts";
import { cellsIn, key } from "./cells.js";

export const generated = (name, seed, rooms, settings = {}) => toFile(builtInGenerator(name, settings)(seed, rooms));

/** Rooms thrown onto a small field, some touching, and corridors of any width that cross them and each other. */
export function messy(seed) {
  const dice = new Dice(seed);
  const rooms = [];
  const gap = dice.chance(0.25) ? 0 : 1;
  for (let tries = dice.between(4, 24); tries > 0; tries--) {
    const room = {
      id: `r${rooms.length}`,
      x: dice.between(-15, 15),
      y: dice.between(-15, 15),
      width: dice.between(1, 7),
      height: dice.between(1, 7),
    };
    const apart = (other) =>
      room.x >= other.x + other.width + gap ||
      other.x >= room.x + room.width + gap ||
      room.y >= other.y + other.height + gap ||
      other.y >= room.y + room.height + gap;
    if (dice.chance(0.2)) room.type = "shop";
    room.values = { danger: dice.between(-1, 3) };
    if (rooms.every(apart)) rooms.push(room);
  }
  const inside = ({ x, y, width, height }) => ({
    x: x + dice.between(0, width - 1),
    y: y + dice.between(0, height - 1),
  });
  const corridors = Array.from({ length: dice.between(1, rooms.length + 2) }, () => {
    const [from, to] = [0, 1].map(() => rooms[dice.between(0, rooms.length - 1)]);
    const [a, b] = [inside(from), inside(to)];
    const thick = dice.chance(0.15) ? 2 : 1;
    const segments = [
      { x: Math.min(a.x, b.x), y: a.y, width: Math.abs(a.x - b.x) + 1, height: thick },
      { x: b.x, y: Math.min(a.y, b.y), width: thick, height: Math.abs(a.y - b.y) + 1 },
    ];
    return { from: from.id, to: to.id, segments };
  });
  return { start: rooms[dice.between(0, rooms.length - 1)].id, rooms, corridors };
}

/** A room graph without geometry, full of ties. */
export function graph(seed) {
  const dice = new Dice(seed);
  const rooms = Array.from({ length: dice.between(1, 40) }, (_, id) => ({
    id,
    type: dice.chance(0.15) ? "Reward" : undefined,
    values: { danger: dice.between(0, 2) },
  }));
  const anyRoom = () => dice.between(0, rooms.length - 1);
  const corridors = Array.from({ length: dice.between(rooms.length >> 1, 2 * rooms.length) }, () => ({
    from: anyRoom(),
    to: anyRoom(),
  }));
  return { start: anyRoom(), rooms, corridors };
}

const seed = fc.nat();
export const builtInMap = fc
  .tuple(fc.constantFrom("branching", "bsp"), seed, fc.integer({ min: 2, max: 60 }), fc.constantFrom(0, 0.2, 1))
  .map(([name, mapSeed, rooms, loops]) => generated(name, mapSeed, rooms, { loops }));
export const mapWithFloor = fc.oneof({ arbitrary: seed.map(messy), weight: 4 }, { arbitrary: builtInMap, weight: 1 });

export const forAll = (arbitrary, numRuns, check) =>
  fc.assert(
    fc.property(arbitrary, (value) => void check(value)),
    { seed: 20, numRuns, endOnFailure: true },
  );

/** A map from rows of text. A letter is a room's floor, `.` other floor, and S the start. */
export function sketch(...tiles) {
  const rooms = new Map();
  tiles.forEach((row, y) => {
    for (const { 0: id, index: x } of row.matchAll(/[A-Z]/g)) {
      const room = rooms.get(id) ?? { id, x, y };
      rooms.set(id, { ...room, width: x - room.x + 1, height: y - room.y + 1 });
    }
  });
  return { start: "S", rooms: [...rooms.values()], tiles, solid: "# " };
}

/** Tiles with rooms that have pillars and ragged edges, and corridors with secret doors, locks and exits. */
export function rough(seed) {
  const dice = new Dice(seed);
  const side = 34;
  const rows = Array.from({ length: side }, () => new Array(side).fill("#"));
  const rooms = [];
  for (let tries = 30; tries > 0; tries--) {
    const room = {
      id: rooms.length,
      x: dice.between(1, 26),
      y: dice.between(1, 26),
      width: dice.between(2, 7),
      height: dice.between(2, 7),
    };
    const gap = (a, b) => Math.max(a.x - b.x - b.width, a.y - b.y - b.height);
    if (rooms.some((other) => Math.max(gap(room, other), gap(other, room)) < 1)) continue;
    const rock = [0, 0.1, 0.25][dice.between(0, 2)];
    for (let y = room.y; y < room.y + room.height; y++) {
      for (let x = room.x; x < room.x + room.width; x++) if (!dice.chance(rock)) rows[y][x] = ".";
    }
    rows[room.y + (room.height >> 1)][room.x + (room.width >> 1)] = ".";
    if (dice.chance(0.3)) room.keys = [["red", "blue"][dice.between(0, 1)]];
    rooms.push(room);
  }
  const outside = new Map();
  const dig = (x, y) => {
    rows[y][x] = ".";
    const within = (room) => x >= room.x && x < room.x + room.width && y >= room.y && y < room.y + room.height;
    if (!rooms.some(within)) outside.set(`${x},${y}`, { x, y });
  };
  const middle = ({ x, y, width, height }) => ({ x: x + (width >> 1), y: y + (height >> 1) });
  for (const room of [...rooms.slice(1), ...rooms.slice(1, dice.between(1, 3))]) {
    const from = middle(room);
    const remoteness = (other) => Math.hypot(middle(other).x - from.x, middle(other).y - from.y) + dice.between(0, 6);
    const [[, to]] = rooms
      .slice(0, room.id)
      .map((other) => [remoteness(other), middle(other)])
      .sort((a, b) => a[0] - b[0]);
    for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) dig(x, from.y);
    for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) dig(to.x, y);
  }
  const kinds = [{ type: "secret" }, { type: "exit" }, { lock: "red" }, { lock: "blue" }];
  const rate = [0, 0.03, 0.08][dice.between(0, 2)];
  const doors = [...outside.values()]
    .filter(() => dice.chance(rate))
    .map((cell) => ({ ...cell, ...kinds[dice.between(0, 3)] }));
  return { start: 0, rooms, tiles: rows.map((row) => row.join("")), doors };
}

/** A map of rectangles and segments, as tiles from cell (0, 0). */
export function asTiles({ start, rooms, corridors }) {
  const rects = [...rooms, ...corridors.flatMap(({ segments }) => segments)];
  const [west, north] = ["x", "y"].map((axis) => Math.min(...rects.map((rect) => rect[axis])));
  const rows = [];
  for (const { x, y, width, height } of rects) {
    for (let row = y - north; row < y - north + height; row++) {
      rows[row] = (rows[row] ?? "").padEnd(x - west + width, "#");
      rows[row] = rows[row].slice(0, x - west) + ".".repeat(width) + rows[row].slice(x - west + width);
    }
  }
  return {
    start,
    rooms: rooms.map((room) => ({ ...room, x: room.x - west, y: room.y - north })),
    tiles: Array.from(rows, (row) => row ?? ""),
  };
}

const GATES = [{ type: "secret" }, { lock: "red" }, { lock: "blue" }, { type: "secret", lock: "red" }];

/** A connected graph with some secret and locked links. */
export function gatedGraph(seed) {
  const [dice, map] = [new Dice(`gates ${seed}`), graph(seed)];
  const joined = map.rooms.slice(1).map(({ id }) => ({ from: dice.between(0, id - 1), to: id }));
  return {
    ...map,
    rooms: map.rooms.map((room) => ({ ...room, keys: dice.chance(0.05) ? ["red"] : undefined })),
    corridors: [...map.corridors.slice(0, map.rooms.length >> 1), ...joined].map((link) => ({
      ...link,
      ...GATES[dice.between(0, 40)],
    })),
  };
}

/** Rectangles in a lattice, with thin walls, many loops and gates in the gaps, which puts gates beside doorways. */
export function lattice(seed) {
  const dice = new Dice(`lattice ${seed}`);
  const rows = Array.from({ length: 21 }, () => new Array(21).fill("#"));
  const rooms = [];
  for (let id = 0; id < 16; id++) {
    const room = {
      id,
      x: 1 + 5 * (id % 4),
      y: 1 + 5 * (id >> 2),
      width: dice.between(2, 4),
      height: dice.between(2, 4),
    };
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
      const kind =
        tile === "." && !inRooms.has(key(x, y)) && [...GATES.slice(0, 3), { type: "exit" }][dice.between(0, 50)];
      return kind ? { x: x - 7, y: y + 30, ...kind } : [];
    }),
  );
  const moved = rooms.map((room) => ({ ...room, x: room.x - 7, y: room.y + 30 }));
  return { start: 0, origin: { x: -7, y: 30 }, rooms: moved, doors, tiles: rows.map((row) => row.join("")) };
}
