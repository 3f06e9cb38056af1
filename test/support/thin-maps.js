import { Dice } from "../../dist/src/base/dice.js";

// Maps with thin walls, as generators write them. Each function takes a seed.

export const SIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const NAMES = Object.keys(SIDES);
export const opposite = (side) => NAMES[(NAMES.indexOf(side) + 2) % 4];

const cellsOf = ({ x, y, z = 0, width, height, storeys = 1 }) =>
  Array.from({ length: width * height * storeys }, (_, at) => ({
    x: x + (at % width),
    y: y + (Math.floor(at / width) % height),
    z: z + Math.floor(at / (width * height)),
  }));

/** Boxes that fill most of a small block. Some are L-shaped, and with `storeys` some are tall. */
function packedBoxes(dice, storeys, [west, north]) {
  const [across, down] = [dice.between(5, 13), dice.between(5, 11)];
  const ownerAt = new Map();
  const boxes = [];
  const isFree = (box) => cellsOf(box).every(({ x, y, z }) => z < storeys && !ownerAt.has(`${x} ${y} ${z}`));
  for (let tries = 0; tries < 60 * storeys; tries++) {
    const isPassage = boxes.length > 2 && dice.chance(0.35);
    const [width, height] = [dice.between(1, isPassage ? 2 : 5), dice.between(1, isPassage ? 2 : 4)];
    const rect = { x: west + dice.between(0, across), y: north + dice.between(0, down), width, height };
    const tall = storeys > 1 && { z: dice.between(0, storeys - 1), storeys: dice.chance(0.2) ? 2 : 1 };
    const wing = { x: rect.x + width, y: rect.y, width: 1, height: 1 };
    const parts = dice.chance(0.2) ? [rect, wing] : [rect];
    if (!parts.every((part) => isFree({ ...part, ...tall }))) continue;
    const box = { id: `r${boxes.length}`, ...(parts.length > 1 ? { parts } : rect), ...tall };
    if (isPassage) box.type = "corridor";
    for (const { x, y, z } of parts.flatMap((part) => cellsOf({ ...part, ...tall })))
      ownerAt.set(`${x} ${y} ${z}`, box);
    boxes.push(box);
  }
  return { boxes, ownerAt };
}

/** Prefabs wall to wall, with doors of every kind, unused sockets, inner walls and marks. */
export function prefabMap(seed) {
  const dice = new Dice(`prefabs ${seed}`);
  const storeys = seed % 3 === 0 ? dice.between(2, 3) : 1;
  const { boxes, ownerAt } = packedBoxes(dice, storeys, [dice.between(-20, 5), dice.between(-20, 5)]);
  const rooms = boxes.filter(({ type }) => !type);
  const map = {
    thinWalls: true,
    passages: ["corridor"],
    start: rooms[0].id,
    rooms: boxes,
    doors: [],
    walls: [],
    marks: [],
  };
  const isGated = seed % 2 === 1;
  if (isGated) rooms[dice.between(0, rooms.length - 1)].keys = ["red"];
  const joined = new Set();
  const taken = new Set();
  for (const [name, box] of ownerAt) {
    const [x, y, z] = name.split(" ").map(Number);
    const cell = storeys > 1 ? { x, y, z } : { x, y };
    if (dice.chance(0.01)) map.marks.push(cell);
    for (const [side, [east, south]] of Object.entries(SIDES)) {
      const beyond = ownerAt.get(`${x + east} ${y + south} ${z}`);
      const pair = [box.id, beyond?.id, z].sort().join();
      if (beyond === box) {
        // Only where a way round is left, so that the room stays whole.
        const isInside = [
          [1, 0],
          [0, 1],
          [1, 1],
        ].every(([e, s]) => ownerAt.get(`${x + e} ${y + s} ${z}`) === box);
        if (side === "east" && isInside && !joined.has(box.id) && dice.chance(0.15)) {
          map.walls.push({ ...cell, side });
          joined.add(box.id);
        }
        continue;
      }
      if (!dice.chance(!beyond ? 0.02 : joined.has(pair) ? 0.03 : 0.45)) continue;
      const [nextX, nextY] = [x + Math.abs(south), y + Math.abs(east)];
      const goesOn =
        ownerAt.get(`${nextX} ${nextY} ${z}`) === box &&
        ownerAt.get(`${nextX + east} ${nextY + south} ${z}`) === beyond;
      const width = goesOn && dice.chance(0.3) ? 2 : 1;
      const edges = [
        [x, y],
        [nextX, nextY],
      ]
        .slice(0, width)
        .map(([u, v]) => `${2 * u + east} ${2 * v + south} ${z}`);
      if (edges.some((edge) => taken.has(edge))) continue;
      for (const edge of edges) taken.add(edge);
      joined.add(pair);
      const gate = isGated && [{ lock: "red" }, { type: "secret" }, { oneWay: side }][dice.between(0, 17)];
      map.doors.push({ ...cell, side, width, ...gate });
      if (beyond && dice.chance(0.3))
        map.doors.push({ ...cell, x: x + east, y: y + south, side: opposite(side), width });
      if (beyond && !gate && dice.chance(0.03)) map.walls.push({ ...cell, side, width });
    }
  }
  return map;
}

/** Listed rooms on tiles, with corridors that run along their walls and no doors. With storeys, links stand for stairs. */
export function hallwayMap(seed) {
  const dice = new Dice(`hallways ${seed}`);
  const storeys = seed % 3 === 0 ? 2 : 1;
  const size = dice.between(12, 22);
  const layers = Array.from({ length: storeys }, () => Array.from({ length: size }, () => Array(size).fill("#")));
  const rooms = [];
  const corridors = [];
  for (let tries = 0; tries < 16 * storeys; tries++) {
    const [width, height, z] = [dice.between(2, 5), dice.between(2, 4), dice.between(0, storeys - 1)];
    const room = {
      id: rooms.length,
      x: dice.between(0, size - width),
      y: dice.between(0, size - height),
      z,
      width,
      height,
    };
    const isClear = (other) =>
      other.z !== z ||
      other.x > room.x + width ||
      room.x > other.x + other.width ||
      other.y > room.y + height ||
      room.y > other.y + other.height;
    if (!rooms.every(isClear)) continue;
    for (const { x, y } of cellsOf(room)) layers[z][y][x] = ".";
    const from = rooms[dice.between(0, rooms.length - 1)];
    rooms.push(room);
    if (!from || dice.chance(0.05)) continue;
    for (let x = Math.min(from.x, room.x); x <= Math.max(from.x, room.x); x++) layers[from.z][from.y][x] = ".";
    for (let y = Math.min(from.y, room.y); y <= Math.max(from.y, room.y); y++) layers[z][y][room.x] = ".";
    if (from.z !== z) corridors.push({ from: { x: room.x, y: from.y, z: from.z }, to: { x: room.x, y: from.y, z } });
  }
  const rows = layers.map((layer) => layer.map((row) => row.join("")));
  const map = { thinWalls: true, start: 0, diagonals: seed % 4 === 1 };
  if (storeys > 1) return { ...map, rooms, layers: rows, corridors };
  return { ...map, rooms: rooms.map(({ z: _, ...room }) => room), tiles: rows[0] };
}

/** Rows of screens, as letters. A few open toward a neighbour that does not open back. */
export function screensMap(seed) {
  const dice = new Dice(`screens ${seed}`);
  const [across, down] = [dice.between(2, 7), dice.between(2, 6)];
  const screens = Array.from({ length: down }, () => Array(across).fill(""));
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const ways = [x + 1 < across && ["E", "W", x + 1, y], y + 1 < down && ["S", "N", x, y + 1]].filter(Boolean);
      const chosen = dice.between(0, ways.length - 1);
      for (const [at, [out, back, nextX, nextY]] of ways.entries()) {
        if (at !== chosen && !dice.chance(0.25)) continue;
        screens[y][x] += out;
        if (at === chosen || dice.chance(0.6)) screens[nextY][nextX] += back;
      }
    }
  }
  return { screens, start: { x: 0, y: 0 } };
}
