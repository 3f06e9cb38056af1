import { digest } from "../base/digest.ts";
import { InputError } from "../base/errors.ts";
import { inOrder } from "../base/flow.ts";
import { FULL_LOSS } from "../evaluate/goals.ts";
import type { BucketResult } from "../evaluate/result.ts";
import { type Estimate, sum } from "../evaluate/statistics.ts";
import { gainOf, lossIn } from "../evaluate/tally.ts";
import { partOf } from "../execute/tabulate.ts";
import { bucketIndex, type Preset } from "../level/preset.ts";
import { PARTS_OF } from "../maps/file-tables.ts";
import { lotsOf } from "../maps/fresh-maps.ts";
import type { Supply } from "../maps/supply.ts";
import { roomsOf } from "../sources/requests.ts";
import { isSeeded } from "../study/study.ts";

const NORMAL_MAPS = 2000;

export interface Compared {
  name: string;
  maps: number;
  /** The two presets' losses, and how much less the second loses. Null without maps. */
  first: Estimate | null;
  second: Estimate | null;
  gain: Estimate | null;
  verdict: "first is better" | "second is better" | "no evidence";
}

/**
 * Both presets on the same seeds, each with the generator settings that it carries. Files have no fresh maps, so
 * where a run split them (`methods`), only its test maps are used.
 */
export async function compare(
  supply: Supply,
  presets: [Preset, Preset],
  maps?: number,
  methods: BucketResult["method"][] = [],
): Promise<Compared[]> {
  const { study, pool } = supply;
  const { goals, special, buckets, sources } = study;
  await supply.open();
  const pairs = buckets.map(() => sources.map(() => ({ keys: [] as number[], losses: [[], []] as number[][] })));
  const sameSettings =
    digest(presets[0].buckets.map((b) => b.settings)) === digest(presets[1].buckets.map((b) => b.settings));

  for (const [index, source] of sources.entries()) {
    const lots = inOrder(lotsOf(supply, index, maps, NORMAL_MAPS), pool.size + 1, async ({ under, explain }) => {
      const first = await under(presets[0]);
      const batches = [first, sameSettings ? first : await under(presets[1])];
      return {
        explain,
        sides: await Promise.all(
          presets.map((preset, at) => pool.run("inspect", { batch: batches[at], preset, goals, special })),
        ),
      };
    });
    const usable = [false, false];
    const complaints: string[] = [];
    for await (const { explain, sides } of lots) {
      sides[0].forEach(({ id, key }, map) => {
        const both = sides.map((side) => side[map]);
        const sizes = both.map(({ rooms }) => bucketIndex(buckets, rooms));
        // Where their settings give maps of different buckets, the one that strayed from the size asked for is bad.
        const bucket = sizes[0] === sizes[1] || !isSeeded(source) ? sizes[0] : bucketIndex(buckets, roomsOf(id));
        both.forEach(({ problem }, side) => {
          if (problem) complaints[side] ??= explain(problem);
          else usable[side] = true;
        });
        if (!isSeeded(source) && methods[bucket] === "split" && !PARTS_OF.test.includes(partOf(key, study.seed)))
          return;
        const pair = pairs[bucket][index];
        if (!isSeeded(source)) pair.keys.push(key);
        for (const side of [0, 1]) pair.losses[side].push(sizes[side] === bucket ? both[side].loss : FULL_LOSS);
      });
    }
    if (usable.includes(false)) throw new InputError(complaints[usable.indexOf(false)]);
  }

  return pairs.map((bySource, bucket) => {
    const { name } = buckets[bucket];
    const count = sum(bySource.map(({ losses }) => losses[0].length));
    if (count === 0) return { name, maps: 0, first: null, second: null, gain: null, verdict: "no evidence" };
    const [first, second] = [0, 1].map((side) =>
      bySource.map(({ keys, losses }) => ({ keys: new Float64Array(keys), loss: new Int32Array(losses[side]) })),
    );
    const gain = gainOf(first, second);
    const verdict = gain.low > 0 ? "second is better" : gain.high < 0 ? "first is better" : "no evidence";
    return { name, maps: count, first: lossIn(first, "loss"), second: lossIn(second, "loss"), gain, verdict };
  });
}
