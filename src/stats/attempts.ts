import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import { around, type Estimate } from "./intervals.ts";

/** The mean attempts that a level takes, if this share of maps is rejected and the game gives up at the usual limit. */
export const attemptsAt = (fails: number) => (fails < 1 ? (1 - fails ** USUAL_ATTEMPTS) / (1 - fails) : USUAL_ATTEMPTS);

/** The variance of that mean, when the share is estimated from so many maps. */
export const varianceOfAttempts = (fails: number, maps: number): number => (attemptsAt(fails) ** 3 * fails) / maps;

export function attemptsAround(mean: number, variance: number): Estimate {
  const { low, high } = around(mean, Math.sqrt(variance));
  return { mean, low: Math.max(1, low), high: Math.min(USUAL_ATTEMPTS, high) };
}
