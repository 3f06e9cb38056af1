import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exportCode } from "../../src/export/code.ts";
import { sampleOf } from "../../src/export/samples.ts";
import { FACT_NAMES } from "../../src/level/facts.ts";
import { pick, presets, readPreset } from "../../src/level/index.ts";
import cave from "../../studies/cave.mjs";
import screens from "../../studies/screens.mjs";
import { ENGINES, lacksEngine, runIn } from "../support/engines.js";
import { asTiles, generated, graph, messy, rough } from "../support/layouts.js";
import { TREASURE, VAULTS } from "../support/roles.js";
import { workshop } from "../support/workshop.js";

const HOSTILE = "*/ \"'`%s\\ \u2028\u0085\r\n# é🙂 \\u000a $& </preset>";
const bucket = (name, minRooms, rule, weights) => ({ name, minRooms, rule, weights });

// The first two can pick on any map. Between them all they use every fact.
const PRESETS = [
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
      bucket("middle", 12, ["guards <= 2", "goals", "special == 0", "specialDistance > 1", "depth <= 6"], {
        ...{
          depthShare: 0.317,
          nearSpecial: 0.083,
          specialDistance: 0.1,
          "values.danger": 0.3,
          [`values.${HOSTILE}x`]: 0.2,
        },
      }),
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
  corridors: map.corridors.map((own, at) => ({
    ...own,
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
const KINDS = [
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

const SAMPLES = PRESETS.map((preset, at) => {
  const samples = [];
  for (let seed = 10_000 * at + 1; samples.length < 667; seed++) {
    const sample = sampleOf(KINDS[seed % KINDS.length](seed), preset, seed % 8 === 0);
    if (sample) samples.push(sample);
  }
  return samples;
});

test("the 2,000 maps have locks, sealed secret doors, links, faults and found rooms, and the presets use every fact", () => {
  const count = (pattern) => SAMPLES.flat().filter((line) => pattern.test(line.slice(line.indexOf('"level"')))).length;
  const patterns = [
    /"lock":"iron"/,
    /"lock":"red"/,
    /"secret":true/,
    /"lock":null,"from"/,
    /"unsolvable"/,
    /"unwalkable"/,
    /"unclosable"/,
    /"role /,
    /"missed":\[\]/,
    /"slide"/,
  ];
  expect(patterns.filter((pattern) => count(pattern) < 5)).toEqual([]);
  expect(SAMPLES.flat().filter((line) => !JSON.parse(line).map.rooms).length).toBeGreaterThan(200);
  const used = PRESETS.flatMap(({ buckets, goals }) => [
    ...buckets.flatMap(({ rule }) => rule),
    ...goals.map(({ want }) => want),
  ]);
  expect(FACT_NAMES.filter((fact) => !used.some((text) => text.startsWith(`${fact} `)))).toEqual(["marked"]);
});

// The call that takes only rooms and their neighbours. c is deepest but cannot be closed, and a walk cannot be told.
const BY_NEIGHBOURS = {
  typescript: {
    "Game.ts": `import { pickFinalRoom, type Room } from "./finalRoom.js";
      const rooms: Room[] = [{ id: "s", neighbours: ["a", "d"] }, { id: "a", neighbours: ["b", "c"] }, { id: "b", neighbours: [] }, { id: "c", neighbours: [], closable: false }, { id: "d", neighbours: [] }];
      const choice = pickFinalRoom(rooms.reverse(), "s");
      console.log(choice.finalRoom, choice.entranceFrom, choice.unchecked[0]);`,
  },
  csharp: {
    "Game.cs": `using DungeonTuner;
      class Game { static void Main() {
        var rooms = new[] { new Room { Id = "d" }, new Room { Id = "c", Closable = false }, new Room { Id = "b" }, new Room { Id = "a", Neighbours = { "b", "c" } }, new Room { Id = "s", Neighbours = { "a", "d" } } };
        Choice choice = FinalRoom.Pick(rooms, "s");
        System.Console.WriteLine(choice.FinalRoom + " " + choice.EntranceFrom + " " + choice.Unchecked[0]);
      } }`,
  },
  // As parsed from JSON, with floats for ids and null for what is absent.
  gdscript: {
    "Game.gd": `extends SceneTree
func _init():
	var rooms = preload("tuning.gd").parse('[{"id":4,"neighbours":[],"type":null},{"id":3,"neighbours":null,"closable":false},{"id":2,"neighbours":[],"values":null,"width":null},{"id":1,"neighbours":[2,3]},{"id":0,"neighbours":[1,4]}]')
	var choice = preload("final_room.gd").pick(rooms, 0)
	print("sabcd"[int(choice.final_room)], " ", "sabcd"[int(choice.entrance_from)], " ", choice.unchecked[0])
	quit()
`,
  },
};

for (const [engine, { format }] of Object.entries(ENGINES)) {
  describe.skipIf(lacksEngine(engine))(engine, () => {
    const exported = (preset, samples, more) =>
      workshop({
        ...Object.fromEntries(exportCode(preset, HOSTILE, format, samples).map(({ name, text }) => [name, text])),
        ...more,
      });

    test.each([0, 1, 2])("every level equals pick's, with preset %i and hostile names", async (at) => {
      const { code, stdout, stderr } = await runIn(engine, exported(PRESETS[at], SAMPLES[at]));
      expect([code, stdout], stderr).toEqual([0, expect.stringContaining("All 667 levels agree.")]);
    });

    test("the self-check fails on one wrong door", async () => {
      const map = generated("bsp", 1, 9);
      expect(pick(map).doorways.some(({ door }) => door?.yaw === 90)).toBe(true);
      const { code, stdout, stderr } = await runIn(
        engine,
        exported(presets.classic, [sampleOf(map, presets.classic).replace('"yaw":90', '"yaw":270')]),
      );
      expect(code).not.toBe(0);
      expect(stdout + stderr).toMatch(/Sample 1: expected level.doorways.*yaw to be 270/);
    });

    test("a game that gives only rooms and neighbours still gets its final room", async () => {
      const preset = { ...presets.classic, goals: [{ want: "walk >= 9", cost: 1 }] };
      const { stdout, stderr } = await runIn(engine, exported(preset, [], BY_NEIGHBOURS[format]), "Game");
      expect(stdout, stderr).toContain("b a walk >= 9");
    });
  });
}
