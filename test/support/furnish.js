// What a generator leaves on its maps beside floor and wall, and the definitions of that, sharing no code with the product.
import { Dice } from "../../src/base/dice.ts";
import { around, cellsIn, key, parse } from "./cells.js";

/** Lava is solid by the legend. */
export const SOLID = "# %";

export const cellOf = (cell) => ({ x: parse(cell)[0], y: parse(cell)[1] });

/** By cell, its character. */
export function tilesByCell({ tiles = [], origin = { x: 0, y: 0 } }) {
  const byCell = new Map();
  for (const [y, row] of tiles.entries())
    for (const [x, tile] of [...row].entries()) byCell.set(key(origin.x + x, origin.y + y), tile);
  return byCell;
}

const anyOf = (dice, list) => list[dice.between(0, list.length - 1)];
const OTHER_KEYS = [["red", "blue"], ["blue", "Red"], ["red", "small"], ["small", "small"], ...new Array(4)];

/** The same map with chests, traps, water, lava and stairs strewn over it, and with several keys in some of its locks. */
export function furnished(map, seed) {
  const dice = new Dice(`furnished ${seed}`);
  const withKeys = (way) => (way.lock ? { ...way, lock: anyOf(dice, OTHER_KEYS) ?? way.lock } : way);
  const relocked = { ...map, doors: map.doors?.map(withKeys), corridors: map.corridors?.map(withKeys) };
  if (map.tiles) return withFurniture(relocked, dice);
  if (map.rooms[0].width === undefined) return relocked;
  const floor = [...map.rooms, ...map.corridors.flatMap(({ segments = [] }) => segments)].flatMap(cellsIn);
  return { ...relocked, marks: Array.from({ length: dice.between(0, 12) }, () => cellOf(anyOf(dice, floor))) };
}

function withFurniture(map, dice) {
  const tiles = tilesByCell(map);
  const doors = new Set((map.doors ?? []).map(({ x, y }) => key(x, y)));
  const cellsWith = (tile) => [...tiles.keys()].filter((cell) => tiles.get(cell) === tile && !doors.has(cell));
  const [floor, rock] = [cellsWith("."), cellsWith("#")];
  const pour = (ground, tile, size) => {
    const pool = new Set(ground.length > 0 ? [anyOf(dice, ground)] : []);
    for (const cell of pool)
      for (const next of around(cell)) if (pool.size < size && ground.includes(next)) pool.add(next);
    for (const cell of pool) tiles.set(cell, tile);
  };
  for (let left = dice.between(0, 3); left > 0; left--) pour(floor, "~", dice.between(3, 14));
  for (let left = dice.between(0, 3); left > 0; left--) pour(rock, "%", dice.between(3, 30));
  for (let left = dice.between(0, 10); left > 0; left--) pour(floor, anyOf(dice, "$$^^!>"), anyOf(dice, [1, 1, 1, 3]));
  const anyCell = () => cellOf(anyOf(dice, floor));
  const stairs = Array.from({ length: anyOf(dice, [0, 0, 1, 2]) }, () => ({ from: anyCell(), to: anyCell() }));
  const { origin = { x: 0, y: 0 } } = map;
  return {
    ...map,
    tiles: map.tiles.map((row, y) => [...row].map((_, x) => tiles.get(key(origin.x + x, origin.y + y))).join("")),
    ...(dice.chance(0.5) ? { solid: SOLID } : { legend: { "%": "solid", "!": "mark" } }),
    marks: Array.from({ length: dice.between(0, 2) }, anyCell),
    corridors: [...(map.corridors ?? []), ...stairs],
  };
}

/** The cells of a map's marks and of its terrain. */
export function furnitureOf(map) {
  const tiles = tilesByCell(map);
  const linkEnds = (map.corridors ?? []).flatMap(({ from, to, segments }) => (segments ? [] : [from, to]));
  const exits = (map.doors ?? []).filter(({ type }) => type === "exit");
  const listed = [...(map.marks ?? []), ...linkEnds, ...exits, map.start].filter((end) => typeof end === "object");
  const [marks, terrain] = [new Set(listed.map(({ x, y }) => key(x, y))), new Set()];
  for (const [cell, tile] of tiles) {
    if (`${SOLID}.+`.includes(tile)) continue;
    const patch = new Set([cell]);
    for (const member of patch) for (const next of around(member)) if (tiles.get(next) === tile) patch.add(next);
    (patch.size > 4 && tile !== ">" && !map.legend?.[tile] ? terrain : marks).add(cell);
  }
  return { marks, terrain };
}

/** The map as the game has it once the edits are made. Without tiles it is not mended here. */
export function withEdits(map, { edits }) {
  if (edits.length === 0) return map;
  const rows = map.tiles.map((row) => [...row]);
  const { origin = { x: 0, y: 0 } } = map;
  for (const { x, y, to } of edits) rows[y - origin.y][x - origin.x] = to === "wall" ? "#" : ".";
  return { ...map, tiles: rows.map((row) => Array.from(row, (tile) => tile ?? "#").join("")) };
}
