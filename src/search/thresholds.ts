import { columnOf } from "../evaluate/table.ts";
import type { Sample } from "../maps/sampler.ts";
import type { OpenCondition } from "../study/study.ts";

/**
 * A threshold matters only where it passes a value that some room has, so its loss is a staircase. Returns one
 * number on each step within the range, with as few digits as will do, thinned evenly to at most `most`.
 */
export function stepsOf({ fact, op, low, high }: OpenCondition, sample: Sample, most: number): number[] {
  const seen = new Set<number>();
  for (const table of sample.flat()) {
    const { values, columns } = table;
    for (let at = columnOf(table, fact); at < values.length; at += columns.length) {
      if (values[at] >= low && values[at] <= high && Number.isFinite(values[at])) seen.add(values[at]);
    }
  }
  const edges = [...seen].sort((a, b) => a - b);
  const stride = Math.max(1, edges.length / most);
  const steps = [low, high].filter(Number.isFinite);
  for (let place = 0; place < edges.length; place += stride) {
    const at = Math.floor(place);
    // `>= x` and `< x` are the same for any x down to the value below; `<= x` and `> x` up to the value above.
    const limit = op === ">=" || op === "<" ? (edges[at - 1] ?? low) : (edges[at + 1] ?? high);
    steps.push(op === "==" ? edges[at] : shortest(edges[at], limit));
  }
  return [...new Set(steps)].sort((a, b) => a - b);
}

/** The number with the fewest decimals from `value` toward, but short of, `limit`. */
function shortest(value: number, limit: number): number {
  for (let scale = 1; scale <= 1e9 && Number.isFinite(limit); scale *= 10) {
    const rounded = (limit < value ? Math.floor(value * scale) : Math.ceil(value * scale)) / scale;
    if (limit < value ? rounded > limit && rounded <= value : rounded < limit && rounded >= value) return rounded;
  }
  return value;
}
