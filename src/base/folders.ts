import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

/** Node's own recursive mkdir never returns where the system answers that an existing parent is missing, as /proc does. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}
