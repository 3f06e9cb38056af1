import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FACT_NAMES } from "../../src/core/facts/facts.ts";
import { inOurFormat } from "../../src/dungeon/read.ts";
import { GDSCRIPT, literalOf, TYPESCRIPT } from "../../src/export/literals.ts";
import { InputError, pick, presets, readPreset, roomFacts } from "../../src/level/index.ts";
import { CARVED } from "../support/carved.js";
import { ENGINES, gameWith, lacksEngine, runIn } from "../support/engines.js";
import { HOSTILE, KINDS, PRESETS } from "../support/every-kind.js";
import { BY_FLOOR } from "../support/floor-preset.js";
import { furnished } from "../support/furnish.js";
import { hazardGraph, hazardTiles, ONE_WAY_CORRIDOR } from "../support/hazards.js";
import { lattice, rough } from "../support/layouts.js";
import { caseMap } from "../support/level-cases.js";
import { SPELLINGS, SPELT, spoilt } from "../support/spellings.js";
import { hallwayMap, prefabMap, screensMap } from "../support/thin-maps.js";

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
  descent: BY_FLOOR,
  lucky: readPreset({
    ...PRESETS[1],
    start: { prefer: { luck: 1 } },
    goals: ["skippable == 0"],
    roles: { Sun: { opens: "final" }, moon: { opens: "final" }, shrine: { count: "0..3", apart: 3 } },
    mend: ["doorways", "unreachable", "deadEnds", "twins"],
  }),
  stocked: readPreset({
    ...presets.classic,
    roles: { key: { opens: "final" }, shrine: { count: "0..1", goals: ["depth >= 4"] } },
    things: {
      guard: { count: 1.5, in: ["key", "shrine"], prefer: { "distance.shrine": -0.4 } },
      Barrel: { count: 0.7, per: "room", solid: true, in: ["rooms", "corridors"], apart: 2 },
      bat: { count: { small: 9, large: 20 }, where: ["depthShare > 0.3"], prefer: { leaf: 1 }, apart: 3 },
    },
  }),
  guarded: readPreset({
    ...presets.classic,
    mend: true,
    things: {
      goblin: { count: 12, where: ["steps >= 6", "seen == 0"], prefer: { progress: 1, aside: -0.3 }, apart: 4 },
      ogre: { count: 2, where: ["clearance >= 3"], prefer: { clearance: 0.5, steps: 0.7 }, in: ["final", "corridors"] },
      crate: { count: 25, solid: true, in: ["start", "rooms"] },
    },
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

function asParsed(value) {
  const text = JSON.stringify(value);
  // Infinity is written as null. A replacer is slow, so it is only used where that may have happened.
  if (!/null(?<!"role":null)/.test(text)) return JSON.parse(text);
  return JSON.parse(JSON.stringify(value, (_, field) => (field === Infinity ? 1e9 : field)));
}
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
  ...seeds(400, 0).map((seed) => ({
    map: seed % 2 ? mapOf(seed) : asParsed(furnished([rough, hazardTiles, lattice][seed % 3](seed), seed)),
    preset: seed % 4 < 2 ? "stocked" : "guarded",
    options: { seed: [undefined, seed, -seed, 2 ** 31 + seed, 2 ** 53 - 1 - seed][seed % 5] },
  })),
  ...seeds(260, 0).map((seed) => {
    const map = [prefabMap, hallwayMap, prefabMap, screensMap][seed % 4](seed);
    return {
      map: asParsed(
        seed % 13 === 0
          ? spoilt(map, seed)
          : seed % 11 === 0 && !map.screens
            ? { ...map, thinWalls: false, doors: [], walls: [] }
            : map,
      ),
      preset: ["stocked", "guarded", "lucky", "walked", "started"][seed % 5],
      ...(seed % 7 === 0 && { facts: true }),
    };
  }),
  ...seeds(64, 0).map((seed) => ({ map: mapOf(seed), preset: "descent", options: seed ? { floor: seed % 8 } : {} })),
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

const answerCache = new WeakMap();
const cachedAnswerTo = (given) => answerCache.get(given) ?? answerCache.set(given, answerTo(given)).get(given);

test("the cases have locks, sealed secret doors, links, faults, found rooms and refusals, and the presets use every fact", () => {
  const answers = CASES.map(cachedAnswerTo);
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
    ...[/"kind":"ogre"/, /"kind":"bat","room"/, /"y":\d+,"room":null/, /is a fact of a cell/],
    ...["count", "apart", "solid", "clearance >= 3"].map((cause) => new RegExp(`"cause":"${cause}"`)),
  ];
  expect(
    [...patterns, /"unclosable"/, /"role /, /"missed":\[\]/, /"slide"/].filter((pattern) => count(pattern) < 5),
  ).toEqual([]);
  expect(CHAINS.flatMap((chain) => cachedAnswerTo(chain).skipped)).toEqual([]);
  expect(PLAIN.filter(({ map }) => !map.rooms).length).toBeGreaterThan(200);
  const refusals = answers
    .filter((answer) => typeof answer === "string")
    .map((message) => message.replace(/"[^"]*"|[-\d]+/g, "").slice(0, 30));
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

/** A copy of some JSON, as `JSON.parse` would give it with `change` for a reviver, but several times as fast. */
function changed(value, change) {
  if (!value || typeof value !== "object") return value;
  const isList = Array.isArray(value);
  const copy = isList ? [] : {};
  for (const key of isList ? value.keys() : Object.keys(value)) {
    const field = change.call(value, key, changed(value[key], change));
    if (field !== undefined) copy[key] = field;
  }
  return copy;
}
const ID_KEYS = ["id", "start", "from", "to", "room", "finalRoom", "entranceFrom"];
const idsAsText = (value) =>
  changed(value, function (key, field) {
    const isId = ID_KEYS.includes(key) || Array.isArray(this);
    return isId && typeof field === "number" ? String(field) : field;
  });
/** What C#'s classes can hold just as it is. */
const isTyped = ({ map }, at) =>
  at % 2 === 0 && (at < PLAIN.length ? (at + 1) % KINDS.length < KINDS.length - 1 && map.rooms : map?.spent);

/** Whether two JSON values are equal. With `digits`, a fraction need only match to so many decimals. */
function agrees(answer, wanted, digits) {
  if (digits && typeof answer === "number" && typeof wanted === "number" && wanted % 1)
    return Math.abs(answer - wanted) < 10 ** -digits / 2;
  if (!answer || !wanted || typeof answer !== "object" || typeof wanted !== "object") return Object.is(answer, wanted);
  const keys = Object.keys(wanted);
  return (
    Array.isArray(answer) === Array.isArray(wanted) &&
    Object.keys(answer).length === keys.length &&
    keys.every((key) => agrees(answer[key], wanted[key], digits))
  );
}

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
    return answers.map((answer) =>
      answer === null ? logged.shift()?.[1] : Array.isArray(answer) ? answer : respelt(answer),
    );
  },
  digits,
});
const asLines = (lines) => ({ "cases.jsonl": `${lines.join("\n")}\n` });
const OPTIONAL_KEYS =
  "lock needs door secret parts spot oneWay cells tiles origin things thing cause x y z side walls layers".split(" ");
const WAYS = {
  TypeScript: {
    script: "Answers.ts",
    files: (lines) => ({ "cases.ts": `export const CASES = ${literalOf(lines, TYPESCRIPT)};` }),
  },
  Python: { script: "Answers.py", files: asLines },
  Mono: {
    script: "Answers.cs",
    files: asLines,
    cases: CASES.map((given, at) =>
      isTyped(given, at) ? { ...given, map: idsAsText(given.map), typed: true } : given,
    ),
    // Its ids and its rows of tiles are text, and its classes have every field.
    printed: (value) =>
      changed(idsAsText(value), (key, field) => {
        if (key === "tiles" && field) return field.map(String);
        return OPTIONAL_KEYS.includes(key) && !field ? undefined : field;
      }),
  },
  "Godot 4": godot(12),
  // It writes six decimals.
  "Godot 3": godot(5),
};

for (const engine of Object.keys(ENGINES)) {
  describe.skipIf(lacksEngine(engine))(engine, () => {
    const { script, files, cases = CASES, read = same, printed = same, digits } = WAYS[engine];
    test(`${cases.length} levels, facts and refusals equal the library's, under hostile names`, async () => {
      const shop = gameWith(
        engine,
        {
          presets: [...new Set([...NAMES, ...Object.keys(NAMED)])].map((name) => [name, NAMED[name]]),
          origin: HOSTILE,
        },
        {
          ...files(cases.map((given) => JSON.stringify(given))),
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
      for (const [at, given] of cases.entries()) {
        const answer = printed(answers[at]);
        const wanted = printed(cachedAnswerTo(given));
        // `expect` is slow on so many levels, so it is only asked to show a difference.
        if (!agrees(answer, wanted, digits)) expect(answer, `case ${at}`).toEqual(wanted);
      }
    });
  });
}
