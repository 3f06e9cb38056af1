import { resolve } from "node:path";
import { shownPath } from "../base/text-file.ts";
import { builtInPreset } from "../level/preset.ts";
import { fileOf, numberInFile } from "../sources/files/batches.ts";
import { roomsOf, seedOf } from "../sources/requests.ts";
import { DEFAULT_DATABASE } from "../store/location.ts";
import type { Study } from "../study/study.ts";

const shellWord = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command to paste into a shell. Started through npm, the program is not on the user's PATH. */
export function commandLine(words: string[]): string {
  return [...(process.env.npm_command ? ["npx"] : []), "dungeon-tuner", ...words].map(shellWord).join(" ");
}

export const dbOption = (db: string): string[] => (db === DEFAULT_DATABASE ? [] : ["--db", db]);

/** A path as an argument, which must not read as an option. */
export const pathArgument = (path: string): string => shownPath(path).replace(/^-/, "./-");

/** The arguments that draw one map of a source, whose `files` are given if it has any. */
export function drawArguments(study: Study, source: number, files: string[], id: number): string[] {
  if (study.sources[source].kind === "files") {
    const which = numberInFile(id) > 1 ? ["--map", String(numberInFile(id))] : [];
    return ["draw", pathArgument(files[fileOf(id)]), ...which];
  }
  const which = study.sources.length > 1 ? ["--source", study.sources[source].name] : [];
  return [
    "draw",
    study.file ? pathArgument(study.file) : "STUDY",
    ...which,
    "--seed",
    String(seedOf(id)),
    "--rooms",
    String(roomsOf(id)),
  ];
}

/** Makes `draw` pick as the study's baseline does. It needs telling only when it is given a file, not the study. */
export function baselineOption({ sources, baselineName, folder, special }: Study, source: number): string[] {
  if (sources[source].kind !== "files") return [];
  const builtIn = builtInPreset(baselineName);
  const preset =
    baselineName === "classic"
      ? []
      : ["--preset", builtIn ? baselineName : pathArgument(resolve(folder, baselineName))];
  return builtIn && String(builtIn.special) !== String(special) ? [...preset, "--special", String(special)] : preset;
}
