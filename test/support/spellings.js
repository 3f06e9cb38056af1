import { readdirSync, readFileSync } from "node:fs";
import { Dice } from "../../src/base/dice.ts";

// One map as other games and serialisers write it, and as they get it wrong.

const folder = new URL("../fixtures/spellings/", import.meta.url);
export const SPELT = readdirSync(folder).map((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")));

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const withKeys = (value, spell) =>
  Array.isArray(value)
    ? value.map((entry) => withKeys(entry, spell))
    : isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, field]) => [spell(key), withKeys(field, spell)]))
      : value;
const renamed = (names) => (map) => withKeys(map, (key) => names[key] ?? key);
const each = (list, change) => (map) =>
  map[list] ? { ...map, [list]: map[list].map((entry) => change(entry, map)) } : map;
const boxedAs = (key) =>
  each("rooms", ({ x, y, width, height, ...room }) => (width ? { ...room, [key]: { x, y, width, height } } : room));
const areLinks = (map) => !map.tiles && map.corridors?.every(({ segments, type, lock }) => !(segments || type || lock));
const asNeighbours = (key) => (map) => {
  if (!areLinks(map)) return map;
  const beyond = ({ id }) => map.corridors.filter(({ from }) => from === id).map(({ to }) => to);
  return { start: map.start, rooms: map.rooms.map((room) => ({ ...room, [key]: beyond(room) })) };
};
const asText = (id) => (typeof id === "number" ? String(id) : id);

/** Each gives the same map in another spelling that docs/reference/maps.md allows. */
export const SPELLINGS = {
  "upper case": (map) => withKeys(map, (key) => key.toUpperCase()),
  "Pascal case": (map) => withKeys(map, (key) => key[0].toUpperCase() + key.slice(1)),
  "C# names": renamed({ from: "roomAId", to: "RoomBId", start: "spawnRoom" }),
  bounds: boxedAs("bounds"),
  rect: boxedAs("Rect"),
  neighbours: asNeighbours("neighbours"),
  neighbors: asNeighbours("Neighbors"),
  "the start room in full": (map) => ({ ...map, start: map.rooms?.find(({ id }) => id === map.start) ?? map.start }),
  "ends as text": each("corridors", (corridor) => ({
    ...corridor,
    from: asText(corridor.from),
    to: asText(corridor.to),
  })),
  "empty fields": (map) =>
    each("rooms", (room) => ({
      x: 0,
      y: 0,
      width: 0,
      height: 0,
      type: "",
      values: null,
      parts: [],
      keys: [],
      ...room,
    }))({
      ...{ tiles: [], solid: null, doors: [], corridors: [], minRoomSide: 0 },
      ...map,
    }),
  "unset locks": each("corridors", (corridor) => ({
    from: "",
    to: null,
    type: "",
    lock: corridor.to ? -1 : 0,
    ...corridor,
  })),
  "shouted names": each("rooms", ({ type, keys, ...room }) => ({
    ...room,
    type: type && ` ${type.toUpperCase()}\u00a0`,
    keys: keys?.length === 1 ? keys[0].toUpperCase() : keys,
  })),
  "flags for values": each("rooms", ({ values, ...room }) => ({
    ...room,
    values: values && { unset: null, ...values, ...(values.danger === 1 && { danger: true }) },
  })),
  "unknown keys": (map) =>
    each("rooms", (room) => ({ name: "hall", ...room }))({ ...map, seed: 7, theme: { wet: [1] } }),
  "Windows rows": each("tiles", (row) => `${row}\r`),
};

const RUBBISH = [
  null,
  "",
  "x",
  'é🙂\n"',
  0,
  -1,
  1.5,
  3,
  2e9,
  true,
  false,
  [],
  [1, "a"],
  [[]],
  {},
  { x: 1, y: 1 },
  "a".repeat(99),
];

/** With one value somewhere in it replaced. Most such maps are refused. */
export function spoilt(map, seed) {
  const dice = new Dice(seed);
  const any = (list) => list[dice.between(0, list.length - 1)];
  const spoil = (value, depth) => {
    if (typeof value !== "object" || value === null || dice.chance(0.05 + 0.1 * depth)) return any(RUBBISH);
    const known = ["start", "solid", "minRoomSide", "doors", "type", "lock", "keys", "parts", "values", "neighbours"];
    const keys = Object.keys(value);
    const key = isObject(value) && dice.chance(0.2) ? any(known) : (any(keys) ?? 0);
    return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: spoil(value[key], depth + 1) });
  };
  return spoil(map, 0);
}
