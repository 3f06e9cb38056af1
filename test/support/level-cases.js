import { readFileSync } from "node:fs";
import { readPreset } from "../../src/level/index.ts";

export const caseText = (file) => readFileSync(new URL(`../fixtures/level/${file}`, import.meta.url), "utf8");

export const caseMap = (file) =>
  file.endsWith(".json") ? JSON.parse(caseText(file)) : { tiles: caseText(file).trimEnd().split("\n") };

/** It takes the deepest room that meets its goals. */
export const presetOf = (keys = {}) =>
  readPreset({
    version: 4,
    special: [],
    buckets: [{ name: "all", minRooms: 0, rule: ["goals"], weights: { depthShare: 1 } }],
    ...keys,
  });

export const WITH_KEY = presetOf({ roles: { key: { opens: "final" } } });
