import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { isObject } from "../dungeon/fields.ts";
import { findFiles } from "./files.ts";
import type { SeededSource } from "./source.ts";

export const VERSION: string = createRequire(import.meta.url)("#package").version;

/** A hash of some plain data. The order of an object's keys does not enter. */
export function digest(data: unknown): string {
  const sorted = (_key: string, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return createHash("sha256").update(JSON.stringify(data, sorted)).digest("hex").slice(0, 24);
}

/** A hash of the files' contents, in order. */
export async function digestFiles(files: string[]): Promise<string> {
  const hashes: string[] = [];
  for (const file of files) {
    const hash = createHash("sha256");
    try {
      for await (const bytes of createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(bytes);
    } catch {
      // Whoever needs the file's content reports that it cannot be read.
    }
    hashes.push(hash.digest("hex"));
  }
  return digest(hashes);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The files that a generator is known to consist of: those it names, their relative imports, and `watch`. */
export async function generatorFiles(source: SeededSource, folder: string): Promise<string[]> {
  if (source.kind === "generator") return [];
  const named =
    source.kind === "module" ? [source.module] : source.command.flatMap((arg) => [arg, ...arg.split("=").slice(1)]);
  const files = new Set(named.map((name) => resolve(folder, name)).filter(isFile));
  for (const file of files) {
    if (!/\.[cm]?[jt]s$/.test(file)) continue;
    for (const [, path] of readFileSync(file, "utf8").matchAll(/["'`](\.\.?\/[^"'`\n]+)["'`]/g)) {
      const base = resolve(dirname(file), path);
      // Code and data, but not a log or other output, which changes on every run.
      const imported = [base, `${base}.js`].find((option) => /\.([cm]?[jt]s|json)$/.test(option) && isFile(option));
      if (imported) files.add(imported);
    }
  }
  return [...files, ...(await findFiles(source.watch, folder, "**/*"))];
}
