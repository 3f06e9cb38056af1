import { Dice } from "../base/dice.ts";
import { type GridIndices, Lattice } from "../optimize/lattice.ts";
import { sum } from "../stats/averages.ts";
import { asSent, breachOf } from "./constraints.ts";
import { scaleOf } from "./setting-kinds.ts";
import type { Source } from "./source.ts";

/** Whether some values of a source's searched settings keep to all its constraints. */
export function constraintsCanHold(source: Pick<Source, "settings" | "ranges" | "constraints">): boolean {
  const names = Object.keys(source.ranges).sort();
  const scales = names.map((name) => scaleOf(source.ranges[name]));
  const breachAt = (rungs: GridIndices) => {
    const searched = Object.fromEntries(names.map((name, axis) => [name, scales[axis].values[rungs[axis]]]));
    const sent = asSent(source, { ...source.settings, ...searched });
    return sum((source.constraints ?? []).map((constraint) => breachOf(constraint, sent)));
  };
  const axes = scales.map(({ values, isOrdered }) => ({ size: values.length, isOrdered }));
  return new Lattice(axes, new Dice(0).next, breachAt).scatter(20).length > 0;
}
