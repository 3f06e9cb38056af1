import { readdirSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { THING_KEYS } from "../../src/core/preset/check-things.ts";
import { MAP_OPTIONS } from "../../src/core/read/map-options.ts";
import { MAP_READING_KEYS } from "../../src/study/file/source-keys.ts";
import { KIND_OF_THING_KEYS, ROLE_KEYS, START_KEYS } from "../../src/study/file/study-file.ts";
import { studyText } from "../../src/study/file/study-text.ts";
import { parseStudy } from "../../src/study/read-study.ts";
import { blocksIn, PAGES, pageOf } from "../support/manual.js";
import { ROOT } from "../support/workshop.js";

const SCHEMA = JSON.parse(pageOf("dist/study.schema.json"));
const validate = new Ajv({ strict: false }).compile(SCHEMA);
const SOURCE = { generator: "bsp" };
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true }).flatMap((name) =>
    name.endsWith(ending) ? join(folder, name) : [],
  );

test("the schema admits every example study, and every study in the manual", () => {
  const inManual = ["README.md", ...PAGES].flatMap((page) => blocksIn(pageOf(page), "yaml"));
  const texts = [
    ...[...filesIn("studies", ".yaml"), ...filesIn("src/export/templates", ".yaml")].map(pageOf),
    ...inManual,
  ];
  const refused = texts.filter((text) => !validate({ source: SOURCE, ...parse(text) }));
  expect([texts.length > 40, refused]).toEqual([true, []]);
});

test.each([
  { gaols: [] },
  { source: { generator: "bsp", room: 3 } },
  { goals: [{ want: "leaf == 1", costs: 1 }] },
  { roles: { key: { open: "final" } } },
  { things: { rat: { were: [] } } },
  { play: { modul: "./bot.mjs" } },
])("the schema refuses a misspelt key, as the reader does: %j", (more) => {
  const study = { source: SOURCE, goals: ["leaf == 1"], ...more };
  expect(validate(study)).toBe(false);
  expect(() => parseStudy(JSON.stringify(study), ".")).toThrow("unknown key");
});

test("every key is explained, and conditions are offered", () => {
  const unexplained = [];
  JSON.stringify(SCHEMA, (name, value) => {
    if (name === "properties") unexplained.push(...Object.keys(value).filter((key) => !value[key].description));
    return value;
  });
  expect([unexplained, SCHEMA.$defs.condition.examples]).toEqual([[], expect.arrayContaining(["walkShare >= 0.6"])]);
});

test("the schema has the keys that the core reads for itself", () => {
  const choicesIn = (more) => {
    try {
      parseStudy(JSON.stringify({ source: SOURCE, goals: ["leaf == 1"], ...more }), ".");
    } catch ({ message }) {
      return /Choose from: (.*)\./.exec(message)[1].split(", ");
    }
  };
  expect([ROLE_KEYS, START_KEYS, KIND_OF_THING_KEYS, MAP_READING_KEYS].map(Object.keys)).toEqual([
    choicesIn({ roles: { key: { zzzzzzzz: 1 } } }),
    choicesIn({ start: { zzzzzzzz: 1 } }),
    THING_KEYS,
    MAP_OPTIONS,
  ]);
});

test("a study that is an object is refused where JSON would lose a part of it", () => {
  expect(() => studyText({ source: SOURCE, play: () => 1 })).toThrow(
    /^study: play is a function.* export it from a file/,
  );
  expect(() => studyText({ source: [{ settings: { size: Number.NaN } }] })).toThrow("source.0.settings.size is NaN");
  expect(() => studyText({ things: new Map() })).toThrow("things is a Map");
  expect(JSON.parse(studyText({ source: SOURCE, goals: undefined }))).toEqual({ source: SOURCE });
});
