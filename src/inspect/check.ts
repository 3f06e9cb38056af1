import { InputError } from "../base/errors.ts";
import { inOrder } from "../base/flow.ts";
import { PROBLEMS_NAMED } from "../execute/tabulate.ts";
import { bucketIndex, type Preset } from "../level/preset.ts";
import { lotsOf } from "../maps/fresh-maps.ts";
import type { Supply } from "../maps/supply.ts";
import { type Checked, Tally } from "./symptoms.ts";

const NORMAL_MAPS = 200;

/** Picks on a batch of each source's maps, and tallies what is wrong with them. */
export async function check(
  supply: Supply,
  preset: Preset,
  maps?: number,
): Promise<{ buckets: Checked[]; problems: string[] }> {
  const { study, pool } = supply;
  const { goals, special } = study;
  await supply.open();
  const buckets: Checked[] = [];
  const problems: string[] = [];
  for (const [sourceIndex, { name: source }] of study.sources.entries()) {
    const tallies = study.buckets.map(() => new Tally(preset, goals));
    const lots = inOrder(lotsOf(supply, sourceIndex, maps, NORMAL_MAPS), pool.size + 1, async ({ under, explain }) => {
      return {
        explain,
        inspections: await pool.run("inspect", { batch: await under(preset), preset, goals, special }),
      };
    });
    const named: string[] = [];
    for await (const { explain, inspections } of lots) {
      for (const map of inspections) {
        tallies[bucketIndex(study.buckets, map.rooms)].add(map);
        if (map.problem && named.length < PROBLEMS_NAMED) named.push(explain(map.problem));
      }
    }
    const own = tallies.map((tally, at) => ({ name: study.buckets[at].name, source, sourceIndex, ...tally.result() }));
    if (own.every((bucket) => bucket.unusable === bucket.maps)) throw new InputError(named[0]);
    buckets.push(...own);
    problems.push(...named);
  }
  return { buckets, problems };
}
