import { parseNumber, quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";

export interface Range {
  low: number;
  high: number;
  whole: boolean;
}

/** The least of 1, 2 or 5 times a power of ten that is at least `rough`. */
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((multiple) => power * multiple >= rough * 0.999) ?? 10);
}

export const looksLikeRange = (value: unknown): value is string =>
  typeof value === "string" && /^\s*[-+]?[\d.]*\d(e[-+]?\d+)?\s*\.\.\.?\s*[-+]?[\d.]+(e[-+]?\d+)?\s*$/i.test(value);

/** `4..6`, `0..0.3`, or one number. It is whole when no end is written with a decimal point. */
export function parseRange(text: string): Range {
  const ends = text.split("..").map((end) => end.trim());
  if (ends.length > 2 || text.includes("..."))
    throw new InputError(`${quote(text)} is not a range. Write it like 0.5..0.9.`);
  const [low, high = low] = ends.map(parseNumber);
  if (low > high) throw new InputError(`the range ${quote(text)} runs backwards. Put the lower number first.`);
  return { low, high, whole: ends.every((end) => !end.includes(".") && Number.isInteger(Number(end))) };
}

const SECONDS: Record<string, number> = { ms: 0.001, s: 1, sec: 1, m: 60, min: 60, h: 3600, d: 86_400 };
const PART = /(\d+(?:\.\d+)?)\s*(ms|sec|s|min|m|h|d)\s*/g;
const LONGEST = 20 * SECONDS.d;

/** In seconds. A bare number is refused: 8 may mean hours to one user and seconds to another. */
export function parseDuration(text: string): number {
  const lower = text.trim().toLowerCase();
  const seconds = [...lower.matchAll(PART)].reduce((sum, [, amount, unit]) => sum + Number(amount) * SECONDS[unit], 0);
  if (lower.replace(PART, "") === "" && seconds > 0 && seconds <= LONGEST) return seconds;
  throw new InputError(`${quote(text)} is not a time of up to 20 days. Write it with a unit, like 30s, 10m or 1h30m.`);
}

export function formatDuration(seconds: number): string {
  if (seconds < 9.95) return `${+seconds.toFixed(1)}s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  const [large, small, units] =
    whole < 3600 ? [whole / 60, whole % 60, "ms"] : [whole / 3600, (whole % 3600) / 60, "hm"];
  return `${Math.floor(large)}${units[0]}${small >= 1 ? `${Math.floor(small)}${units[1]}` : ""}`;
}
