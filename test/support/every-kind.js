import { readdirSync, readFileSync } from "node:fs";
import { presets, readPreset } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import screens from "../../studies/screens.mjs";
import { asTiles, generated, graph, messy, rough } from "./layouts.js";
import { TREASURE, VAULTS } from "./roles.js";

// Presets and maps of every kind, for holding the exports to the library.

export const HOSTILE = "*/ \"'`%s\\ \u2028\u0085\r\n# é🙂 \\u000a $& </preset>";
const bucket = (name, minRooms, rule, weights) => ({ name, minRooms, rule, weights });

// The first two can pick on any map. Between them all they use every fact.
export const PRESETS = [
  readPreset({
    version: 2,
    special: ["shop", "reward", HOSTILE],
    goals: [
      ...[
        "depth >= 3",
        "unreachable == 0",
        "doorFaults < 1",
        "rooms > 8",
        "loops >= 1",
        "deadEnds > 3",
        "deepest < 9",
        "stubs == 0",
        "twinDoors == 0",
        "chokepoints <= 3",
        "journey >= 4",
        "luck > 0.1",
      ],
      { want: "leaf == 1", cost: 0.2 },
    ],
    roles: {
      shop: { count: 2, goals: ["distance.final >= 2"] },
      inn: { prefer: { "detour.shop": -1, "behind.shop": 0.3, specialDistance: 0.1 } },
    },
    terms: {
      specialDistance: "reward",
      leaf: "penalise",
      "values.danger": "penalise",
      [`values.${HOSTILE}x`]: "reward",
    },
    buckets: [
      {
        ...bucket(HOSTILE, 0, ["depthPerRoom >= 0.3", "values.danger < 2", "goals", "closable == 1"], {
          depthShare: 0.5,
          leaf: 0.5,
        }),
        settings: { [HOSTILE]: { a: 0.1, b: [HOSTILE, null, true] } },
      },
      bucket(
        "middle",
        12,
        [
          "guards <= 2",
          "goals",
          "skippable == 0",
          "type.reward == 0",
          "special == 0",
          "specialDistance > 1",
          "depth <= 6",
        ],
        {
          ...{
            depthShare: 0.317,
            nearSpecial: 0.083,
            specialDistance: 0.1,
            "values.danger": 0.3,
            [`values.${HOSTILE}x`]: 0.2,
          },
        },
      ),
      { ...presets.classic.buckets[1] },
    ],
  }),
  VAULTS,
  readPreset({
    ...TREASURE,
    terms: { walk: "reward" },
    buckets: [
      bucket(
        "small",
        0,
        [
          "walkShare > 0.3",
          "area >= 12",
          "meanArea > 9",
          "areaSpread > 3.3",
          "specials >= 1",
          "map.monsters < 1",
          `depthShare >= ${5 / 7}`,
          "goals",
          "turns >= 2",
          "nearSpecial < 0.5",
          "area < 1e30",
        ],
        {
          ...{ depthShare: 0.223, leaf: 0.35, turniness: 0.092, areaShare: 0.27, nearSpecial: 0.065 },
        },
      ),
      bucket(
        "large",
        12,
        ["narrowSide > 3", "beeline >= 20.5", "turniness >= 0.5", "areaShare <= 0.9", "walk > 9", "goals"],
        { depthShare: 1 / 3, turniness: 1 / 3, walk: 1 / 3 },
      ),
    ],
  }),
];

/** Every third corridor secret or locked, and keys about. */
const gated = (map, seed) => ({
  ...map,
  rooms: map.rooms.map((room, at) => ({ ...room, keys: (at + seed) % 4 === 0 ? ["Red"] : undefined })),
  corridors: map.corridors.map((corridor, at) => ({
    ...corridor,
    ...[{ type: "secret" }, { lock: "red" }, { lock: "RED" }, { lock: "blue" }][(at + seed) % 11],
  })),
});
const inParts = (map) => ({
  ...map,
  rooms: map.rooms.map(({ x, y, width, height, ...room }) => ({
    ...room,
    parts: [
      { x, y, width, height: 1 + (height >> 1) },
      { x, y, width: 1 + (width >> 1), height },
    ].map((part) => ({ ...part, width: Math.min(width, part.width), height: Math.min(height, part.height) })),
  })),
});
const bare = ({ tiles, doors }, seed) => {
  const y = tiles.findIndex((row) => row.includes("."));
  return {
    tiles: tiles.map((row) => row.replaceAll("#", seed % 2 ? "~" : "🌊")),
    solid: "~🌊",
    doors,
    start: { x: tiles[y].indexOf("."), y },
    minRoomSide: 2 + (seed % 2),
  };
};
const folder = new URL("../fixtures/as-they-are/", import.meta.url);
const CASES = readdirSync(folder).map((file) => {
  const text = readFileSync(new URL(file, folder), "utf8");
  return file.endsWith(".txt") ? { tiles: text.split("\n") } : JSON.parse(text);
});
export const KINDS = [
  (seed) => generated("branching", seed, 3 + (seed % 30), { minRoomSide: 4, maxRoomSide: 4 + (seed % 3) }),
  (seed) => asTiles(generated("bsp", seed, 3 + (seed % 12), { loops: 0.6 })),
  ...[messy, rough, rough, graph],
  ...[messy, graph].map((make) => (seed) => gated(make(seed), seed)),
  (seed) => inParts(messy(seed)),
  (seed) => bare(rough(seed), seed),
  (seed) => cave({ seed: 7919 * seed, rooms: 3, settings: {} }),
  (seed) => screens({ seed: 7919 * seed, rooms: 2 + (seed % 14) }),
  (seed) => CASES[seed % CASES.length],
];
