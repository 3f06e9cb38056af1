import { createHash } from "node:crypto";
import { isObject } from "../core/runtime.ts";

/** A hash of some plain data. The order of an object's keys does not enter. */
export function digest(data: unknown): string {
  const sorted = (_key: string, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return createHash("sha256").update(JSON.stringify(data, sorted)).digest("hex").slice(0, 24);
}
