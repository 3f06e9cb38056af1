import { type int, whole } from "../runtime.ts";

/** From 0 up to the divisor, for a negative value too. The languages disagree on `%`. */
export function remainder(value: number, divisor: number): int {
  return whole(value - Math.floor(value / divisor) * divisor);
}

/** To the nearest of so many parts of one, with a half going up. */
export function roundedTo(value: number, parts: number): number {
  return Math.floor(value * parts + 0.5) / parts;
}
