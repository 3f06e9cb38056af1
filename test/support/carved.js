// Maps as tiles, each with the rooms that its generator meant.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "../../dist/src/base/dice.js";
import outside from "../../studies/outside.mjs";
import rot from "../../studies/rot.mjs";
import { cellsIn } from "./cells.js";

function tilesOf(rects) {
  const [east, south] = [
    ["x", "width"],
    ["y", "height"],
  ].map(([at, size]) => Math.max(...rects.map((rect) => rect[at] + rect[size])));
  const rows = Array.from({ length: south + 1 }, () => new Array(east + 1).fill("#"));
  for (const { x, y, width, height } of rects) for (const row of rows.slice(y, y + height)) row.fill(".", x, x + width);
  return rows;
}

const middleOf = ({ x, y, width, height }) => ({ x: x + (width >> 1), y: y + (height >> 1) });
const between = (a, b, thick = 1) => ({
  x: Math.min(a.x, b.x) - (thick >> 1),
  y: Math.min(a.y, b.y) - (thick >> 1),
  width: Math.abs(a.x - b.x) + thick,
  height: Math.abs(a.y - b.y) + thick,
});
const asMap = (rooms, rows) => ({
  start: 0,
  rooms: rooms.map((room, id) => ({ id, ...room })),
  tiles: rows.map((row) => row.join("")),
});

/** Twelve rooms on a lattice, joined by a tree of straight corridors. */
function plots(seed, { thick = 1, pillars = 0, closets = 0 }) {
  const dice = new Dice(`plots ${seed}`);
  const rooms = Array.from({ length: 12 }, (_, at) => {
    const [width, height] = dice.chance(closets) ? [2, 2] : [dice.between(5, 10), dice.between(5, 10)];
    const edge = (centre, side) => centre - (side === 2 ? dice.between(0, 1) : dice.between(2, side - 3));
    return { x: edge(9 + 17 * (at % 4), width), y: edge(9 + 17 * (at >> 2), height), width, height };
  });
  const centre = (at) => ({ x: 9 + 17 * (at % 4), y: 9 + 17 * (at >> 2) });
  const ways = rooms.slice(1).map((_, before) => {
    const at = before + 1;
    return between(centre(at), centre(at % 4 === 0 || (at > 3 && dice.chance(0.5)) ? at - 4 : at - 1), thick);
  });
  const rows = tilesOf([...rooms, ...ways]);
  for (const { x, y, width, height } of rooms.filter(() => dice.chance(pillars)))
    for (const row of [y + 1, y + height - 2]) for (const column of [x + 1, x + width - 2]) rows[row][column] = "#";
  return asMap(rooms, rows);
}

/** The tutorials' dungeon: each room is joined to the one before by an L, which crosses whatever lies between. */
function chained(seed) {
  const dice = new Dice(`chained ${seed}`);
  const rooms = [];
  for (let tries = 0; tries < 30; tries++) {
    const [width, height] = [dice.between(6, 10), dice.between(6, 10)];
    const room = { x: dice.between(1, 79 - width), y: dice.between(1, 44 - height), width, height };
    const gap = (a, b) => Math.max(a.x - b.x - b.width, a.y - b.y - b.height);
    if (rooms.every((other) => Math.max(gap(room, other), gap(other, room)) >= 1)) rooms.push(room);
  }
  const ways = rooms.slice(1).flatMap((room, at) => {
    const [from, to] = [rooms[at], room].map(middleOf);
    const bend = dice.chance(0.5) ? { x: to.x, y: from.y } : { x: from.x, y: to.y };
    return [between(from, bend), between(bend, to)];
  });
  return asMap(rooms, tilesOf([...rooms, ...ways]));
}

const scattered = (seed) => Math.imul(seed + 1, 0x9e3779b1) >>> 1;
const fromRot = (algorithm) => (seed) => rot({ seed: scattered(seed), rooms: 8 + (seed % 9), settings: { algorithm } });
const fromOutside = (library) => (seed) => {
  const map = outside({ seed: scattered(seed), rooms: 8 + (seed % 9), settings: { library } });
  return { ...map, tiles: map.tiles.map((row) => row.replaceAll("+", ".")) };
};

export const CARVED = {
  "rot.js Digger": fromRot("digger"),
  "@mikewesthad/dungeon": fromOutside("@mikewesthad/dungeon"),
  "rot.js Rogue": fromRot("rogue"),
  "corridors 3 wide": (seed) => plots(seed, { thick: 3 }),
  pillars: (seed) => plots(seed, { pillars: 0.5 }),
  closets: (seed) => plots(seed, { closets: 0.2 }),
  "rot.js Uniform": fromRot("uniform"),
  dungeoneer: fromOutside("dungeoneer"),
  chained,
};

/** Watabou's exports in a folder, without their doors. */
export function watabouAsTiles(folder) {
  return readdirSync(folder).map((file) => {
    const { rects } = JSON.parse(readFileSync(join(folder, file), "utf8"));
    const [west, north] = ["x", "y"].map((axis) => Math.min(...rects.map((rect) => rect[axis])) - 1);
    const all = rects.map(({ x, y, w, h }) => ({ x: x - west, y: y - north, width: w, height: h }));
    return asMap(
      all.filter(({ width, height }) => width > 1 && height > 1),
      tilesOf(all),
    );
  });
}

/** As many rooms, each of which overlaps one of the generator's by 60% of their union. */
export function matchesRooms(meant, found) {
  const foundCells = found.map(({ parts }) => new Set(parts.flatMap(cellsIn)));
  return (
    meant.length === found.length &&
    meant.map(cellsIn).every((cells) =>
      foundCells.some((other) => {
        const shared = cells.filter((cell) => other.has(cell)).length;
        return shared >= 0.6 * (cells.length + other.size - shared);
      }),
    )
  );
}
