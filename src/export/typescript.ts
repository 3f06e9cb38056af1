import { posix } from "node:path";
import { readOwnFile } from "../base/own-file.ts";
import type { Language } from "./language.ts";
import { dataLiteral, stringLiteral } from "./language.ts";

const IMPORT = /^(import|export) (type )?\{[^}]*\} from "(.*)";\n/gm;

/** The level library's own source as one file, each module after those that it needs. No two of them share a name. */
function librarySource(): string {
  const seen = new Set<string>();
  const joined = (path: string): string[] => {
    if (seen.size === seen.add(path).size) return [];
    const text = readOwnFile(`#source/${path}`);
    const needs = [...text.matchAll(IMPORT)].map(([, , type, from]) => ({ type, path: posix.join(path, "..", from) }));
    const [before, after] = [needs.filter(({ type }) => !type), needs.filter(({ type }) => type)];
    later.push(...after.map((own) => own.path));
    const body = text.replace(IMPORT, "").trim();
    return [...before.flatMap((own) => joined(own.path)), ...(body ? [`// ${path}\n\n${body}\n`] : [])];
  };
  const later = ["level/index.ts"];
  const modules: string[] = [];
  for (const path of later) modules.push(...joined(path));
  // The game's own rooms take the plain name.
  return modules
    .join("\n")
    .replace(/\bRoom\b/g, "MapRoom")
    .replaceAll("Preset = presets.classic", "Preset = PRESET");
}

const scalar = (value: unknown) => (typeof value === "string" ? stringLiteral(value) : String(value));
// A plain "__proto__" would not make a property.
const literal = (data: unknown) =>
  dataLiteral(data, scalar, (name) => (name === "__proto__" ? `[${scalar(name)}]` : scalar(name)));

export const typescript: Language = {
  files: ["finalRoom.ts", "samples.ts", "selfCheck.ts"],
  comment: "//",
  check: "compile and run selfCheck.ts",
  picker: (part) =>
    [
      '// The level library of dungeon-tuner, with a preset. Call pick(map), makeLevel(generate) or roomFacts(map).\n/// <reference lib="es2023" />\n',
      part("preset.ts"),
      librarySource(),
      part("neighbours.ts"),
    ].join("\n"),
  preset: ({ buckets, provenance: _, ...rest }) => [
    "export const PRESET: Preset = {",
    ...Object.entries(rest).map(([key, value]) => `  ${key}: ${literal(value)},`),
    "  buckets: [",
    ...buckets.map((bucket) => `    ${literal(bucket)},`),
    "  ],",
    "};",
  ],
  samples: (lines) => ["export const LINES: string[] = [", ...lines.map((line) => `  ${scalar(line)},`), "];"],
};
