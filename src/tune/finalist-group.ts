import { inOrder } from "../base/flow.ts";
import { statisticsOf } from "../evaluate/aims.ts";
import type { Moved } from "../evaluate/drift.ts";
import type { Totals } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import { ShapeMeans } from "../evaluate/shapes.ts";
import { meanLoss, sum } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn, sliceTables } from "../evaluate/table.ts";
import { asLevels } from "../evaluate/weigh.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Remade } from "../maps/generator-supply.ts";
import type { Watch } from "../maps/map-source.ts";
import type { Chunk, RunMaps } from "../maps/run-maps.ts";
import { failureUnder } from "../maps/run-maps.ts";
import type { Aim } from "../search/aim.ts";
import { scoreOf } from "../search/aim.ts";
import { PlayedMaps } from "../search/played-maps.ts";
import { byMerit } from "../search/score.ts";
import type { Trial } from "../search/trials.ts";

/** So many of a source's validation maps are kept, to measure targets, weights and settings on. */
export const MAPS_KEPT = 10_000;

/** Some finalists with the same settings, and what they come to on the validation maps so far. */
export class FinalistGroup {
  /** By picker, and then by source. */
  readonly #totals: Totals[][] = [];
  readonly #pickers: Picker[];
  #filled: MapSet | undefined;
  readonly shapes: Moved[];
  readonly sample: MapSet;
  /** How the generator failed under these settings. */
  error: string | undefined;

  /** With `alone`, the finalists' weights are tried under that rule too. */
  constructor(
    readonly trials: Trial[],
    readonly maps: RunMaps,
    readonly settings?: SettingsBySource,
    alone?: Step[],
  ) {
    const pickers = trials.map(({ picker }) => picker);
    this.#pickers = [...pickers, ...(alone ? pickers.map(({ weights }) => ({ rule: alone, weights })) : [])];
    this.shapes = maps.study.sources.map(({ name }) => ({
      source: name,
      before: new ShapeMeans(),
      after: new ShapeMeans(),
    }));
    this.sample = maps.sources.map(() => []);
  }

  /** Works on the threads, and gives the function that counts the outcome. */
  async judge({ source, bucket, table }: Chunk, watch: Watch): Promise<() => void> {
    const { maps, settings } = this;
    if (this.error !== undefined) return () => {};
    const { tables, error }: Remade = settings
      ? await maps.remake(source, [table], { split: "validation", bucket, settings }, watch)
      : { tables: [table] };
    const totals = await maps.pool.run("scorePickers", { maps: [tables], proposals: this.#pickers, isMeasured: false });
    return () => {
      this.error ??= error;
      for (const [at, [own]] of totals.entries()) {
        this.#totals[at] ??= maps.sources.map(() => ({ maps: 0, total: 0, moments: [] }));
        const sums = this.#totals[at][source];
        sums.maps += own.maps;
        sums.total += own.total;
      }
      if (settings) this.shapes[source].before.addAll([table]);
      if (settings) this.shapes[source].after.addAll(tables);
      this.sample[source].push(...sliceTables(tables, 0, MAPS_KEPT - mapsIn(this.sample[source])));
    };
  }

  async on(today: MapSet, bucket: number, watch: Watch): Promise<FinalistGroup> {
    const chunks = today.flatMap((tables, source) => tables.map((table) => ({ source, bucket, table })));
    for await (const count of inOrder(chunks, this.maps.pool.size + 1, (chunk) => this.judge(chunk, watch))) count();
    return this;
  }

  /** Has the bot play the levels of the one finalist that there is then. */
  async play(watch: Watch): Promise<void> {
    const played = new PlayedMaps(this.maps, this.sample, this.settings);
    this.error ??= await failureUnder(this.settings, played.playAll(this.trials[0].picker, watch));
    this.#filled = played.filled;
  }

  /** On a tie, the one that trained best. */
  async best(aim: Aim) {
    const { study, pool } = this.maps;
    const measured =
      aim.targets.length > 0 || aim.maxAttempts !== undefined
        ? await pool.run("scorePickers", {
            maps: asLevels(this.#filled ?? this.sample, statisticsOf(study)),
            proposals: this.trials.map(({ picker }) => picker),
            isMeasured: true,
          })
        : [];
    const scores = this.trials.map((_, at) => {
      const alone = this.#totals[this.trials.length + at];
      return {
        ...scoreOf(measured[at] ?? [], aim),
        loss: meanLoss(this.#totals[at] ?? []),
        surprise: this.trials[at].surprise,
        offTaste: this.trials[at].offTaste,
        weightsAlone: alone && meanLoss(alone),
      };
    });
    const [score] = scores.toSorted(byMerit);
    const { picker, loss } = this.trials[scores.indexOf(score)];
    return {
      group: this as FinalistGroup,
      picker,
      trainLoss: loss,
      score,
      maps: sum((this.#totals[0] ?? []).map(({ maps }) => maps)),
    };
  }
}
