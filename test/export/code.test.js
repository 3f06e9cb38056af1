import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readDungeon } from "../../src/dungeon/read.ts";
import { exportCode } from "../../src/export/code.ts";
import { makeSamples, sampleOf } from "../../src/export/samples.ts";
import { choose } from "../../src/level/choose.ts";
import { FACT_NAMES } from "../../src/level/facts.ts";
import { pick, presets, readPreset } from "../../src/level/index.ts";
import { Survey } from "../../src/level/survey.ts";
import { generated, graph, messy } from "../support/layouts.js";
import { lacksProgram } from "../support/needs.js";
import { ROOT, SMALL_STUDY, workshop } from "../support/workshop.js";

const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
const RUNNERS = {
  typescript: {
    needs: [],
    steps: [
      [process.execPath, TSC, "--strict", "--module", "nodenext", "selfCheck.ts"],
      [process.execPath, "selfCheck.js"],
    ],
  },
  csharp: {
    needs: ["mcs", "mono"],
    steps: [
      ["mcs", "-warnaserror", "-langversion:6", "-out:check.exe", "FinalRoom.cs", "Samples.cs", "SelfCheck.cs"],
      ["mono", "check.exe"],
    ],
  },
  gdscript: { needs: ["godot3-server"], steps: [["godot3-server", "--no-window", "-s", "self_check.gd"]] },
};

/** The outcome of the last step that ran. */
async function selfCheck(shop, format) {
  let outcome;
  for (const [program, ...args] of RUNNERS[format].steps) {
    outcome = await shop.launch(program, args, { env: { XDG_DATA_HOME: shop.folder } }).done;
    if (outcome.code !== 0) break;
  }
  return outcome;
}

const HOSTILE = "*/ \"'`%s\\ \u2028\u0085\r\n# é🙂 \\u000a $& </preset>";
const bucket = (name, minRooms, rule, weights) => ({ name, minRooms, rule, weights });
const CLASSIC = presets.classic.buckets[0];

// The first can pick on graphs. The second has a rule like a searched one, and between them they use every fact.
const PRESETS = [
  readPreset({
    version: 2,
    special: ["shop", "reward", HOSTILE],
    goals: [
      "depth >= 3",
      { want: "area >= 20", cost: 0.3 },
      { want: "walk > 30", cost: 0.1 },
      "unreachable == 0",
      "doorFaults < 1",
      { want: "leaf == 1", cost: 0.2 },
    ],
    terms: {
      specialDistance: "reward",
      leaf: "penalise",
      "values.danger": "penalise",
      [`values.${HOSTILE}x`]: "reward",
    },
    buckets: [
      bucket(HOSTILE, 0, ["depthPerRoom >= 0.3", "values.danger < 2", "goals", "closable == 1"], {
        depthShare: 0.5,
        leaf: 0.5,
      }),
      bucket("middle", 12, ["goals", "special == 0", "specialDistance > 1", "depth <= 6"], {
        depthShare: 0.317,
        nearSpecial: 0.083,
        specialDistance: 0.1,
        "values.danger": 0.3,
        [`values.${HOSTILE}x`]: 0.2,
      }),
      bucket("large", 30, CLASSIC.rule, CLASSIC.weights),
    ],
  }),
  readPreset({
    version: 2,
    terms: { walk: "reward" },
    buckets: [
      bucket(
        "small",
        0,
        ["walkShare > 0.3", "area >= 42", `depthShare >= ${5 / 7}`, "turns >= 2", "nearSpecial < 0.5", "area < 1e30"],
        {
          depthShare: 0.223,
          leaf: 0.35,
          turniness: 0.092,
          areaShare: 0.27,
          nearSpecial: 0.065,
        },
      ),
      bucket("large", 30, ["leaf == 1", "narrowSide > 4", "beeline >= 30.5", "turniness >= 0.5", "areaShare <= 0.9"], {
        depthShare: 1 / 3,
        turniness: 1 / 3,
        walk: 1 / 3,
      }),
    ],
  }),
];

const alike = (seed) => generated("branching", seed, 5 + (seed % 40), { minRoomSide: 7, maxRoomSide: 7 });
const varied = (seed) => generated(seed % 2 ? "bsp" : "branching", seed, 5 + (seed % 47), { loops: 0.5 });
const MAPS = [
  [graph, messy, varied, graph],
  [messy, varied, alike],
].map((kinds) => Array.from({ length: 1000 }, (_, seed) => kinds[seed % kinds.length](seed)));

const SAMPLES = PRESETS.map((preset, at) =>
  MAPS[at].map((map, index) => {
    const withWalks = at === 1 || index % 3 > 0;
    const sample = sampleOf(readDungeon(map), preset, withWalks);
    const lacking = map.rooms[0].width ? (withWalks ? /^doorFaults/ : /^(doorFaults|walk)/) : /^(doorFaults|walk|area)/;
    const unchecked = preset.goals.map(({ want }) => want).filter((want) => lacking.test(want));
    const level = pick(map, { ...preset, goals: preset.goals.filter(({ want }) => !unchecked.includes(want)) });
    const [finalRoom, entranceFrom] = [level.finalRoom, level.entranceFrom].map((id) =>
      id === null ? null : String(id),
    );
    return {
      ...sample,
      expected: {
        finalRoom,
        entranceFrom,
        bucket: level.bucket,
        missed: level.missed,
        unchecked,
        skipped: level.skipped,
      },
    };
  }),
);

test("the 2,000 maps have ties, skipped conditions, graphs and unclosable rooms, and the rules use every fact", () => {
  const ties = MAPS[0].filter((map) => {
    const { final, eligible, scores } = choose(new Survey(readDungeon(map), PRESETS[0].special), {
      ...PRESETS[0],
      goals: [],
    });
    return eligible.filter((room) => scores[room] === scores[final]).length > 1;
  });
  const count = (has) => SAMPLES.flat().filter(has).length;
  const counts = [
    ties.length,
    count(({ expected }) => expected.skipped.length > 0),
    count(({ expected }) => expected.missed.length > 0),
    count(({ rooms }) => !rooms[0].width),
    count(({ rooms }) => rooms.some((room) => room.closable === false)),
  ];
  expect(Math.min(...counts)).toBeGreaterThan(50);
  const used = PRESETS.flatMap(({ buckets, goals }) => [
    ...buckets.flatMap(({ rule }) => rule),
    ...goals.map(({ want }) => want),
  ]);
  expect(FACT_NAMES.filter((fact) => !used.some((text) => text.startsWith(`${fact} `)))).toEqual(["marked"]);
});

for (const [format, { needs }] of Object.entries(RUNNERS)) {
  describe.skipIf(lacksProgram(...needs))(format, () => {
    const exported = (preset, samples) =>
      workshop(Object.fromEntries(exportCode(preset, HOSTILE, format, samples).map(({ name, text }) => [name, text])));

    test.each([0, 1])("every pick equals pick's, with preset %i and hostile names", async (at) => {
      const { code, stdout, stderr } = await selfCheck(
        exported(PRESETS[at], [...SAMPLES[at], ...makeSamples(PRESETS[at], 40)]),
        format,
      );
      expect([code, stdout], stderr).toEqual([0, expect.stringContaining("All 1040 picks agree.")]);
    });

    test("the self-check fails on a wrong pick", async () => {
      const { code, stdout, stderr } = await selfCheck(
        exported(presets["leaf-first"], makeSamples(presets.classic, 10)),
        format,
      );
      expect(code).not.toBe(0);
      expect(stdout + stderr).toMatch(/Sample \d+: expected/);
    });
  });
}

test("the command exports a searched run, and replaces only its own files", async () => {
  const shop = workshop({ "s.json": { ...SMALL_STUDY, name: HOSTILE, rule: ["special == 0", "area >= 16..64"] } });
  const { run } = await shop.json("tune", "s.json");
  const exportTo = (out) => ["export", run, "--format", "typescript", "--out", out];
  await shop.text(...exportTo("."));
  await shop.text(...exportTo("."));
  expect(shop.read("finalRoom.ts")).toContain('"area >= 42"');
  expect((await selfCheck(shop, "typescript")).stdout).toBe("All 30 picks agree.\n");

  shop.write("game/selfCheck.ts", "// mine");
  expect(await shop.refusal(...exportTo("game"))).toMatch(/selfCheck\.ts: exists, and this command did not write it/);
  expect([shop.read("game/selfCheck.ts"), shop.has("game/finalRoom.ts")]).toEqual(["// mine", false]);
  expect(await shop.refusal("export", run, "--out", "s.json")).toMatch(/did not write it/);
  expect(await shop.refusal("export", run, "--format", "csharp")).toMatch(/--out/);
});

test("a preset file or a built-in preset can be exported too, and what goes unchecked is named", async () => {
  const shop = workshop({ "p.json": { ...presets.classic, goals: ["walkShare >= 0.5"] } });
  for (const _twice of [1, 2]) await shop.text("export", "Farthest", "--out", "far.json");
  expect(readPreset(JSON.parse(shop.read("far.json")))).toMatchObject(presets.farthest);
  expect((await shop.run("export", "p.json", "--format", "typescript", "--out", ".")).stderr).toContain(
    "walkShare >= 0.5 is unchecked",
  );
  expect((await selfCheck(shop, "typescript")).stdout).toBe("All 30 picks agree.\n");
  expect(shop.has("studies")).toBe(false);
});
