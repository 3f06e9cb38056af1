import { type int, whole, wholes } from "../runtime.ts";

/** The remainder of a division, from 0 up to the divisor, for a negative value too. The languages disagree on `%`. */
export function remainder(value: number, divisor: number): int {
  return whole(value - Math.floor(value / divisor) * divisor);
}

/** Rounds to the nearest of so many parts of one, with a half going up. */
export function roundedTo(value: number, parts: number): number {
  return Math.floor(value * parts + 0.5) / parts;
}

/** Stands for no room, no doorway, or no other position in a list. */
export const NONE = -1;

/** Stands for a table that is worked out when it is first asked for. */
export const NOT_YET: Int32Array = wholes(0, NONE);
