import type { OpenCondition } from "../study/searched-condition.ts";

/**
 * A threshold matters only where it passes a value that some room has, so its loss is a staircase. Given those
 * values, returns one number on each stair, with as few digits as will do, thinned evenly to at most `most`.
 */
export function thresholdsOf({ op, low, high }: OpenCondition, edges: number[], most: number): number[] {
  const step = Math.max(1, edges.length / most);
  const thresholds = [low, high].filter(Number.isFinite);
  for (let place = 0; place < edges.length; place += step) {
    const at = Math.floor(place);
    // `>= x` and `< x` are the same for any x down to the value below; `<= x` and `> x` up to the value above.
    const limit = op === ">=" || op === "<" ? (edges[at - 1] ?? low) : (edges[at + 1] ?? high);
    thresholds.push(op === "==" ? edges[at] : shortest(edges[at], limit));
  }
  return [...new Set(thresholds)].sort((a, b) => a - b);
}

/** The number with the fewest decimals from `value` toward, but short of, `limit`. */
function shortest(value: number, limit: number): number {
  for (let scale = 1; scale <= 1e9 && Number.isFinite(limit); scale *= 10) {
    const rounded = (limit < value ? Math.floor(value * scale) : Math.ceil(value * scale)) / scale;
    if (limit < value ? rounded > limit && rounded <= value : rounded < limit && rounded >= value) return rounded;
  }
  return value;
}
