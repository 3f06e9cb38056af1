import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REAL = fileURLToPath(new URL("../../../shared/real", import.meta.url));

export const programPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

function lacking(what, present) {
  if (present) return false;
  if (process.env.NO_SKIPS) throw new Error(`NO_SKIPS is set, and ${what} is missing.`);
  process.stderr.write(`Notice: skipping the tests that need ${what}.\n`);
  return true;
}

/** For `skipIf`. */
export const lacksProgram = (...names) => names.some((name) => lacking(name, programPath(name)));
export const lacksRealMaps = () => lacking("the public maps in ../shared/real", existsSync(REAL));

/** Debian's NumPy is for Debian's Python, which need not be the first on the path. */
export function pythonWithNumpy() {
  const found = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import numpy"]).status === 0);
  return lacking("NumPy", found) ? undefined : found;
}
