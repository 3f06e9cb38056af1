import { FULL_LOSS } from "../../src/core/preset/goals.ts";
import { measure } from "../../src/measure/measure.ts";

/**
 * Measures candidates on 1,000 maps that exist only as numbers. `outcomeOf(candidate)` says on how many of them a
 * candidate's level is bad, or else how the generator fails under it. The bad maps are always the first.
 */
export function measuredAs(study, candidates, outcomeOf) {
  const ids = Float64Array.from({ length: 1000 }, (_, map) => map);
  const pickedBy = (candidate) => {
    const outcome = outcomeOf(candidate);
    if (typeof outcome === "string") return { failure: outcome };
    const loss = Int32Array.from(ids, (map) => (map < outcome ? FULL_LOSS : 0));
    return { picks: { ids, rooms: new Int32Array(ids.length), keys: new Float64Array(0), loss } };
  };
  const maps = {
    study,
    pool: { size: 1 },
    chunks: (distinct) => [{ source: 0, bucket: 0, distinct }],
    pick: async ({ distinct }) => new Map(distinct.map((candidate) => [candidate, pickedBy(candidate)])),
  };
  const forLossOnly = candidates.map((candidate) => ({ ...candidate, record: {} }));
  return measure(forLossOnly, maps, { paired: true });
}
