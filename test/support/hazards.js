import { Dice } from "../../src/base/dice.ts";
import { cellsIn, key } from "./cells.js";

// Small maps with diagonal steps, one-way doors and links, spent keys and links between cells, all together.

const SIDES = ["north", "east", "south", "west"];
const anyOf = (dice, list) => list[dice.between(0, list.length - 1)];
const keysFor = (dice) => anyOf(dice, [["small"], ["small"], ["small", "small"], ["red"], ...new Array(7)]);
const LINKS = [
  { oneWay: true },
  { oneWay: true },
  { lock: "small" },
  { lock: "small" },
  { lock: "red" },
  { type: "secret" },
  { oneWay: true, lock: "small" },
];

export function hazardGraph(seed) {
  const dice = new Dice(`hazard graph ${seed}`);
  const rooms = Array.from({ length: dice.between(3, 11) }, (_, id) => ({
    id,
    keys: keysFor(dice),
    type: dice.chance(0.2) ? "shop" : undefined,
  }));
  const anyRoom = () => dice.between(0, rooms.length - 1);
  const tree = rooms.slice(1).map(({ id }) => ({ from: dice.between(seed % 2 ? 0 : id - 1, id - 1), to: id }));
  const more = Array.from({ length: dice.between(0, 5) }, () => ({ from: anyRoom(), to: anyRoom() }));
  const odds = dice.between(12, 40);
  const corridors = [...tree, ...more].map((link) => ({ ...link, ...LINKS[dice.between(0, odds)] }));
  return { start: 0, spent: ["small"], rooms, corridors };
}

export function hazardTiles(seed) {
  const dice = new Dice(`hazard tiles ${seed}`);
  const rows = Array.from({ length: 16 }, () => new Array(16).fill("#"));
  const rooms = [];
  const dig = (rect) => {
    for (const [x, y] of cellsIn(rect).map((cell) => cell.split(","))) rows[y][x] = ".";
  };
  const along = new Map();
  for (let id = 0; id < 9; id++) {
    const [x, y] = [1 + 5 * (id % 3), 1 + 5 * Math.floor(id / 3)];
    const room = { id, x, y, width: dice.between(2, 4), height: dice.between(2, 3), keys: keysFor(dice) };
    rooms.push(room);
    dig(room);
    const ways = [
      id % 3 < 2 && dice.chance(0.8) && { x, y: y + dice.between(0, 1), width: 5, height: 1 },
      id < 6 && dice.chance(0.7) && { x: x + dice.between(0, 1), y, width: 1, height: 5 },
    ];
    for (const way of ways.filter(Boolean)) {
      dig(way);
      for (const cell of cellsIn(way))
        along.set(cell, way.width > 1 ? ["east", "east", "west"] : ["south", "south", "north"]);
    }
  }
  // Scraps of floor, some of which run diagonally.
  for (let left = anyOf(dice, [0, 1, 4]); left > 0; left--) {
    const [x, y, east] = [dice.between(4, 11), dice.between(1, 11), anyOf(dice, [-1, 0, 1])];
    for (let step = dice.between(0, 3); step >= 0; step--) rows[y + step][x + east * step] = ".";
  }
  const inRooms = new Set(rooms.flatMap(cellsIn));
  const floor = rows.flatMap((row, y) => row.flatMap((tile, x) => (tile === "." ? { x, y } : [])));
  const odds = dice.between(25, 90);
  const doors = floor.flatMap((cell) => {
    const oneWay = anyOf(dice, along.get(key(cell.x, cell.y)) ?? SIDES);
    const kind = [...LINKS, { type: "exit" }][dice.between(0, odds)];
    return kind && !inRooms.has(key(cell.x, cell.y)) ? { ...cell, ...kind, oneWay: kind.oneWay && oneWay } : [];
  });
  const plain = floor.filter(({ x, y }) => !doors.some((door) => door.x === x && door.y === y && door.type !== "exit"));
  const anyEnd = () => (dice.chance(0.2) ? dice.between(0, 8) : anyOf(dice, plain));
  const corridors = Array.from({ length: dice.between(0, 2) }, () => ({
    from: anyEnd(),
    to: anyEnd(),
    ...LINKS[dice.between(0, 14)],
  }));
  const tiles = rows.map((row) => row.join(""));
  return { start: 0, diagonals: dice.chance(0.5), spent: ["small"], rooms, tiles, doors, corridors };
}

const box = (x, y, width, height) => ({ x, y, width, height });

/** A chute with a bend leads from the hall down to the pit, and a plain corridor crosses it. */
export const ONE_WAY_CORRIDOR = {
  start: "hall",
  rooms: [
    { id: "hall", ...box(0, 0, 3, 3) },
    { id: "pit", ...box(8, 8, 3, 3) },
    { id: "west", ...box(0, 5, 3, 3) },
    { id: "east", ...box(14, 5, 3, 3) },
  ],
  corridors: [
    { from: "hall", to: "pit", oneWay: true, segments: [box(9, 1, 1, 7), box(3, 1, 6, 1)] },
    { from: "west", to: "east", segments: [box(3, 5, 11, 1)] },
  ],
};
