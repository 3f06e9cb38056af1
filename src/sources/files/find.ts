import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { glob } from "tinyglobby";
import { quote } from "../../core/base/text.ts";
import { InputError } from "../../core/runtime.ts";

const MAP_FILES = "**/*.{json,jsonl,ndjson,dot,gv}";

/** A study written on Windows must work elsewhere too, where a backslash before a bracket is a glob's escape. */
const SEPARATOR = process.platform === "win32" ? /\\/g : /\\(?![()[\]{}])/g;

/** The files that some paths, folders or globs name: each once, sorted within each pattern. */
export async function findFiles(patterns: string[], folder: string, inFolder = MAP_FILES): Promise<string[]> {
  const files: string[] = [];
  for (const typed of patterns) {
    const pattern = existsSync(resolve(folder, typed)) ? typed : typed.replace(SEPARATOR, "/");
    const path = resolve(folder, pattern);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && !found.isDirectory()) {
      files.push(path);
      continue;
    }
    const options = { absolute: true, caseSensitiveMatch: false, cwd: found ? path : folder };
    const matches = await glob(found ? inFolder : pattern, options);
    // Beside other maps, a text file is more likely to be notes.
    if (found && matches.length === 0) matches.push(...(await glob("**/*.{txt,csv,tsv}", options)));
    if (matches.length === 0) throw new InputError(`${quote(typed)} matches no file (looked from ${folder}).`);
    for (const match of matches.sort()) files.push(resolve(match));
  }
  return [...new Set(files)];
}
