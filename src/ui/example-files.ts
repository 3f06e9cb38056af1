import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { makeFolder } from "../base/folders.ts";
import { readText } from "../base/text-file.ts";
import { writeFiles } from "../base/write-files.ts";

// Files with a line for each choice: the examples, and beside them the maps that were skipped.

export const skipsBeside = (examples: string): string => `${examples}.skipped`;

export const linesIn = (path: string): string[] => (existsSync(path) ? readText(path).split("\n") : []);

export function addLine(path: string, line: string): void {
  makeFolder(dirname(path));
  const unfinished = existsSync(path) && !/(^|\n)$/.test(readFileSync(path, "latin1").slice(-1));
  appendFileSync(path, `${unfinished ? "\n" : ""}${line.trimEnd()}\n`, { flush: true });
}

/** Removes the last line that matches, and says whether one did. */
export function removeLine(path: string, matches: (line: string) => boolean): boolean {
  const lines = linesIn(path);
  const at = lines.findLastIndex(matches);
  if (at >= 0) writeFiles([{ path, text: lines.toSpliced(at, 1).join("\n"), isOurs: () => true }]);
  return at >= 0;
}
