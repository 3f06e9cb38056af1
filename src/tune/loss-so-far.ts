import { FULL_LOSS } from "../core/preset/goals.ts";
import type { Chunk } from "../maps/run-maps.ts";
import type { TableChunk } from "../measure/split-maps.ts";
import { sum } from "../stats/averages.ts";
import { rateOf } from "../stats/intervals.ts";
import { Mean } from "../stats/mean.ts";
import { untunedPicker } from "../study/pickers.ts";
import { pickerMatters, type Study, searchesSettings } from "../study/study.ts";
import { type MapLosses, totalsOf } from "../tables/picks.ts";
import type { Progress } from "./progress.ts";

const FEWEST_TO_SHOW = 30;
/** More would not change what a progress line shows. */
const MOST_TO_COUNT = 2500;

const mapsOf = (sources: Mean[]) => sum(sources.map(({ count }) => count));

/** The loss of each bucket while a round is under way: that of the training maps, until more test maps have passed. */
export class LossSoFar {
  /** Both are by bucket, and then by source. */
  readonly #training: Mean[][];
  readonly #tested: Mean[][];

  constructor(readonly study: Study) {
    this.#training = study.buckets.map(() => study.sources.map(() => new Mean()));
    this.#tested = study.buckets.map(() => study.sources.map(() => new Mean()));
  }

  addTested({ bucket, source }: TableChunk, picks?: MapLosses): void {
    for (const loss of picks?.loss ?? []) this.#tested[bucket][source].add(loss / FULL_LOSS);
  }

  readonly addTraining = ({ bucket, source, table }: Chunk): void => {
    const loss = this.#training[bucket][source];
    if (loss.count >= MOST_TO_COUNT) return;
    const { maps, total } = totalsOf([table], untunedPicker(this.study, bucket));
    // As if it were all in wholly bad maps, which gives the widest interval.
    for (let map = 0; map < maps; map++) loss.add(Math.max(0, Math.min(1, total / FULL_LOSS - map)));
  };

  /** Once the search `hasLeaders` that lose less than the untuned picker, its loss on the training maps would mislead. */
  figures(hasLeaders: boolean): Progress["figures"] {
    if (this.study.goals.length === 0) return undefined;
    return this.study.buckets.flatMap(({ name }, at) => {
      const [training, tested] = [this.#training[at], this.#tested[at]];
      const isOutdated = hasLeaders && (searchesSettings(this.study) || pickerMatters(this.study, at));
      const sources = isOutdated || mapsOf(tested) >= mapsOf(training) ? tested : training;
      return mapsOf(sources) < FEWEST_TO_SHOW ? [] : { bucket: name, maps: mapsOf(sources), loss: rateOf(sources) };
    });
  }
}
