import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FACT_NAMES } from "../../src/core/facts/facts.ts";
import { inOurFormat } from "../../src/dungeon/read.ts";
import { GDSCRIPT, literalOf, TYPESCRIPT } from "../../src/export/literals.ts";
import { InputError, pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import { CARVED } from "../support/carved.js";
import { ENGINES, gameWith, lacksEngine, runIn } from "../support/engines.js";
import { HOSTILE, KINDS, PRESETS } from "../support/every-kind.js";
import { furnished } from "../support/furnish.js";
import { hazardGraph, hazardTiles, ONE_WAY_CORRIDOR } from "../support/hazards.js";
import { lattice, rough } from "../support/layouts.js";
import { caseMap } from "../support/level-cases.js";
import { SPELLINGS, SPELT, spoilt } from "../support/spellings.js";

// Each export gets the maps as users write them, and must answer as the library does.

const seeds = (count, from) => Array.from({ length: count }, (_, at) => from + at);

// On a chain of each length, this picks the one room whose fact equals a fraction to the last bit.
const LENGTHS = seeds(60, 4);
const TO_THE_BIT = readPreset({
  version: 2,
  buckets: LENGTHS.map((rooms, at) => ({
    name: String(rooms),
    minRooms: at && rooms,
    rule: ["guards >= 0", "values.big > 16777216", `depthPerRoom == ${Math.floor(0.6 * rooms) / rooms}`],
    weights: { leaf: 1 },
  })),
});
const CHAINS = LENGTHS.map((rooms) => ({
  preset: "exact",
  map: {
    start: 0,
    rooms: seeds(rooms, 0).map((id) => ({ id, values: { big: 2 ** 24 + 1 }, neighbours: [Math.abs(id - 1)] })),
  },
}));

const STARTED = readPreset({
  ...PRESETS[1],
  start: { goals: ["specialDistance >= 2"], prefer: { leaf: 1, "values.danger": -0.3 } },
  allow: ["unsolvable"],
  goals: ["depth >= 4"],
  roles: { vault: {}, red: { opens: "vault" } },
});

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), "utf8");
const sources = { "a crypt": { legend: { S: "secret", 2: "door" }, minRoomSide: 3 }, plain: {} };

const NAMED = {
  ...{ first: PRESETS[0], [HOSTILE]: PRESETS[1], 2: PRESETS[2], exact: TO_THE_BIT, started: STARTED },
  mended: readPreset({ ...PRESETS[1], mend: true }),
  sourced: readPreset({ ...presets.farthest, sources }),
  farthest: presets.farthest,
  lucky: readPreset({
    ...PRESETS[1],
    start: { prefer: { luck: 1 } },
    goals: ["skippable == 0"],
    roles: { Sun: { opens: "final" }, moon: { opens: "final" }, shrine: { count: "0..3", apart: 3 } },
    mend: ["doorways", "unreachable", "deadEnds", "twins"],
  }),
  walked: readPreset({
    ...PRESETS[1],
    goals: ["journey >= 4"],
    roles: {
      vault: { count: "1..3", prefer: { "progress.final": -1 } },
      red: { opens: "vault" },
      key: { opens: "final", count: "0..2" },
    },
  }),
};
const NAMES = ["first", HOSTILE, "2"];
const OPTIONS = [
  { cellSize: 2.5, clearance: 0.1, doors: { Shop: "open", start: "DOOR" }, allow: ["Unreachable"] },
  { cellSize: 0.01 },
  { doors: { default: "opne" } },
];

const asParsed = (value) => JSON.parse(JSON.stringify(value, (_, own) => (own === Infinity ? 1e9 : own)));
const mapOf = (seed) => asParsed(inOurFormat(KINDS[seed % KINDS.length](seed)));

const PLAIN = seeds(2000, 1).map((seed) => ({ map: mapOf(seed) }));
const RESPELT = Object.values(SPELLINGS).flatMap((spell, at) =>
  seeds(KINDS.length, 100 * at).map((seed) => ({ map: asParsed(spell(mapOf(seed))), clean: mapOf(seed) })),
);
const SPOILT = seeds(700, 5000).map((seed) => ({ map: spoilt(mapOf(seed), seed) }));
const room = (id, x) => ({ id, x, y: 0, width: 3, height: 3 });
const PAST_LIMITS = [
  { start: 0, rooms: [room(0, -1e9), room(1, 1e9)] },
  { start: 0, rooms: [{ id: 0, parts: [room(0, -1e9), { ...room(0, 1e9), width: 1e9 }] }] },
  {
    start: 0,
    rooms: [room(0, 0)],
    corridors: [{ segments: new Array(9).fill({ x: 0, y: 0, width: 3000, height: 3000 }) }],
  },
  { start: 0, rooms: seeds(10_001, 0).map((id) => ({ id })) },
  { tiles: ["@..", "...", "..@"] },
];

const CASES = [...PLAIN, ...RESPELT, ...SPOILT, ...[...SPELT, ...PAST_LIMITS].map((map) => ({ map }))].map(
  ({ map }, at) => ({
    map,
    preset: NAMES[at % 3],
    ...(at % 7 === 0 ? { facts: true } : at % 23 === 0 && { options: OPTIONS[(at / 23) % 3 && 1 + ((at / 23) % 2)] }),
  }),
);
CASES.push(
  ...CHAINS,
  ...seeds(150, 9000).map((seed) => ({
    map: { ...mapOf(seed), start: undefined },
    preset: seed % 9 ? "started" : "first",
  })),
  ...seeds(60, 0).map((seed) => ({ map: lattice(seed), preset: NAMES[seed % 3] })),
  ...seeds(200, 0).map((seed) => ({ map: mapOf(seed), preset: "mended" })),
  ...seeds(300, 0).map((seed) => ({
    map: asParsed([hazardTiles, hazardGraph, hazardTiles][seed % 3](seed)),
    preset: ["walked", "farthest", "mended", "started", "walked"][seed % 5],
    ...(seed % 7 === 0 && { facts: true }),
  })),
  ...seeds(200, 0).map((seed) => ({
    map: asParsed(furnished([rough, hazardTiles, lattice, hazardGraph][seed % 4](seed), seed)),
    preset: ["lucky", "walked", "lucky"][seed % 3],
    ...(seed % 7 === 0 && { facts: true }),
  })),
  ...[..."/'^$é"].map((mark) => ({
    map: { tiles: ["###########", "#...###...#", `#.@...${mark}...#`, "#...###...#", "###########"] },
    preset: "farthest",
  })),
  ...readdirSync(new URL("../fixtures/level", import.meta.url))
    .filter((file) => !file.startsWith("spent"))
    .flatMap((file) => ["farthest", "lucky"].map((preset) => ({ map: caseMap(file), preset }))),
  { map: ONE_WAY_CORRIDOR, preset: "farthest" },
  ...Object.values(CARVED).flatMap((make) =>
    seeds(4, 0).map((seed) => ({ map: { start: 0, tiles: make(seed).tiles }, preset: "mended" })),
  ),
  ...readdirSync(new URL("../fixtures/tiles", import.meta.url)).map((file) => {
    const text = fixture(`tiles/${file}`);
    return { map: file.endsWith("json") ? JSON.parse(text) : { tiles: text.split("\n") }, preset: "mended" };
  }),
  ...["A Crypt", "plain", "plane", undefined].map((source) => ({
    map: { tiles: ["@..###...###...", "....2.....S....", "...###...###..."] },
    preset: "sourced",
    options: { source },
  })),
  ...seeds(5, 1).map((cellSize) => ({
    map: JSON.parse(fixture("broken/diagonal-leak.json")),
    preset: "farthest",
    options: { cellSize },
  })),
);

function answerTo({ map, preset, facts, options }) {
  try {
    return asParsed(facts ? roomFacts(map, NAMED[preset]) : pick(map, NAMED[preset], options));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

const kept = new WeakMap();
const keptAnswerTo = (own) => kept.get(own) ?? kept.set(own, answerTo(own)).get(own);

test("the cases have locks, sealed secret doors, links, faults, found rooms and refusals, and the presets use every fact", () => {
  const answers = CASES.map(keptAnswerTo);
  const lines = answers.map((answer) => JSON.stringify(answer));
  const count = (pattern) => lines.filter((line) => pattern.test(line)).length;
  const patterns = [
    /"lock":"iron"/,
    /"lock":"red"/,
    /"secret":true/,
    /"to":[^{]*"sealed"/,
    /"unsolvable"/,
    /"unwalkable"/,
    /"no start room"/,
    /"deadCells":\[\{/,
    /a diagonal step/,
    /"to":"wall"/,
    /"to":"floor"/,
    /spend small on/,
    /go one way to/,
    /"bypassed"/,
    /"oneWay"/,
    /"cells"[^\]]*\]\}\],"deadCells"/,
    /"needs":\["Sun","moon"\]/,
    /the mark .* lies in its doorway/,
  ];
  expect([...patterns, /"unclosable"/, /"role /, /"missed":\[\]/, /"slide"/].filter((own) => count(own) < 5)).toEqual(
    [],
  );
  expect(CHAINS.flatMap((own) => answerTo(own).skipped)).toEqual([]);
  expect(PLAIN.filter(({ map }) => !map.rooms).length).toBeGreaterThan(200);
  const refusals = answers
    .filter((own) => typeof own === "string")
    .map((own) => own.replace(/"[^"]*"|[-\d]+/g, "").slice(0, 30));
  expect(new Set(refusals).size).toBeGreaterThan(30);
  const used = PRESETS.flatMap(({ buckets, goals }) => [
    ...buckets.flatMap(({ rule }) => rule),
    ...goals.map(({ want }) => want),
  ]);
  expect(FACT_NAMES.filter((fact) => !used.some((text) => text.startsWith(`${fact} `)))).toEqual(["marked"]);
});

test("every spelling gives the level of the clean map", () => {
  const levelOf = (map) => answerTo({ map, preset: "first" });
  for (const { map, clean } of RESPELT) expect(levelOf(map)).toEqual(levelOf(clean));
});

const changed = (value, change) => JSON.parse(JSON.stringify(value), change);
const ID_KEYS = ["id", "start", "from", "to", "room", "finalRoom", "entranceFrom"];
const idsAsText = (value) =>
  changed(value, function (key, own) {
    const isId = ID_KEYS.includes(key) || Array.isArray(this);
    return isId && typeof own === "number" ? String(own) : own;
  });
/** What C#'s classes can hold just as it is. */
const isTyped = ({ map }, at) =>
  at % 2 === 0 && (at < PLAIN.length ? (at + 1) % KINDS.length < KINDS.length - 1 && map.rooms : map?.spent);

const same = (value) => value;
const godot = (digits) => ({
  files: (lines) => ({ "cases.gd": `extends Object\nconst CASES = ${literalOf(lines, GDSCRIPT)}\n` }),
  script: "Answers.gd",
  /** It logs a refusal, and names the keys in its own case. */
  read(answers, stderr) {
    const logged = [
      ...stderr.matchAll(/^ERROR: (?:call: )?(.*)\n +[aA]t: (?:push_error|modules\/gdscript\/gdscript_functions)/gm),
    ];
    const inCamelCase = (key) => key.replace(/_(.)/, (_, letter) => letter.toUpperCase());
    const respelt = (level) => JSON.parse(JSON.stringify(level).replace(/"[a-z]+_[a-z]+":/g, inCamelCase));
    return answers.map((own) => (own === null ? logged.shift()?.[1] : Array.isArray(own) ? own : respelt(own)));
  },
  wanted: (value) =>
    changed(value, (_, own) => (typeof own === "number" && own % 1 ? expect.closeTo(own, digits) : own)),
});
const asLines = (lines) => ({ "cases.jsonl": `${lines.join("\n")}\n` });
const OPTIONAL_KEYS = ["lock", "needs", "door", "secret", "parts", "spot", "oneWay", "cells", "tiles", "origin"];
const WAYS = {
  TypeScript: {
    script: "Answers.ts",
    files: (lines) => ({ "cases.ts": `export const CASES = ${literalOf(lines, TYPESCRIPT)};` }),
  },
  Python: { script: "Answers.py", files: asLines },
  Mono: {
    script: "Answers.cs",
    files: asLines,
    cases: CASES.map((own, at) => (isTyped(own, at) ? { ...own, map: idsAsText(own.map), typed: true } : own)),
    // Its ids and its rows of tiles are text, and its classes have every field.
    printed: (value) =>
      changed(idsAsText(value), (key, own) => {
        if (key === "tiles" && own) return own.map(String);
        return OPTIONAL_KEYS.includes(key) && !own ? undefined : own;
      }),
  },
  "Godot 4": godot(12),
  // It writes six decimals.
  "Godot 3": godot(5),
};

for (const engine of Object.keys(ENGINES)) {
  describe.skipIf(lacksEngine(engine))(engine, () => {
    test(`${CASES.length} levels, facts and refusals equal the library's, under hostile names`, async () => {
      const { script, files, cases = CASES, read = same, printed = same, wanted = printed } = WAYS[engine];
      const shop = gameWith(
        engine,
        {
          presets: [...new Set([...NAMES, ...Object.keys(NAMED)])].map((name) => [name, NAMED[name]]),
          origin: HOSTILE,
        },
        {
          ...files(cases.map((own) => JSON.stringify(own))),
          [script]: readFileSync(new URL(`../fixtures/games/${script}`, import.meta.url)),
        },
      );
      const { code, stdout, stderr } = await runIn(engine, shop, "Answers");
      expect([code, /SCRIPT ERROR.*\n.*/.exec(stderr)?.[0]], (stderr || stdout).slice(-2000)).toEqual([0, undefined]);
      const lines = stdout.split("\n").filter((line) => line.startsWith("= "));
      const answers = read(
        lines.map((line) => JSON.parse(line.slice(2))),
        stderr,
      );
      expect(answers).toHaveLength(cases.length);
      for (const [at, own] of cases.entries())
        expect(printed(answers[at]), `case ${at}`).toEqual(wanted(keptAnswerTo(own)));
    });
  });
}
