import { inOrder } from "../base/flow.ts";
import { driftOf, factsHeld, Shapes, shiftsOf } from "../evaluate/drift.ts";
import type { Totals } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import type { Insight } from "../evaluate/result.ts";
import { meanLoss, sum } from "../evaluate/statistics.ts";
import type { MapSet } from "../evaluate/table.ts";
import { mapsIn, sliceTables } from "../evaluate/table.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { Chunk, RunMaps } from "../maps/run-maps.ts";
import { Scorer } from "../maps/scorer.ts";
import type { Finalists } from "../search/bucket.ts";
import type { Aim } from "../search/score.ts";
import { byMerit, scoreOf } from "../search/score.ts";
import type { Trial } from "../search/trials.ts";
import { enforces, ruleAlone, untunedPicker } from "../study/pickers.ts";
import type { Plan } from "./plan.ts";
import { chunksOf } from "./plan.ts";
import { sweepWeights } from "./sweeps.ts";
import { addShapes, aimOf } from "./training.ts";

/** What goes to the test maps, and the two steps on the way to it that the gain is split by. */
export interface Winner extends Pick<Finalists, "folds" | "front" | "conflicts"> {
  weightsOnly: Picker;
  ruled: Picker;
  picker: Picker;
  /** Undefined for today's. */
  settings?: SettingsBySource;
  insight?: Insight;
}

/** So many of a source's validation maps are kept, to sweep the weights on. */
const MAPS_TO_SWEEP = 10_000;

/** Some finalists with the same settings, and what they come to on the validation maps so far. */
class Heat {
  /** By picker, and then by source. */
  readonly #totals: Totals[][] = [];
  readonly #pickers: Picker[];
  readonly shapes: Shapes[];
  readonly sample: MapSet;

  /** With `alone`, the finalists' weights are tried under that rule too. */
  constructor(
    readonly trials: Trial[],
    readonly maps: RunMaps,
    readonly settings?: SettingsBySource,
    alone?: Step[],
  ) {
    const pickers = trials.map(({ picker }) => picker);
    this.#pickers = [...pickers, ...(alone ? pickers.map(({ weights }) => ({ rule: alone, weights })) : [])];
    this.shapes = maps.sources.map(() => new Shapes());
    this.sample = maps.sources.map(() => []);
  }

  /** Works on the threads, and gives the function that counts the outcome. */
  async judge({ source, bucket, table }: Chunk, watch: Watch): Promise<() => void> {
    const { maps, settings } = this;
    const tables = settings
      ? await maps.remake(source, [table], { split: "validation", bucket, settings }, watch)
      : [table];
    const totals = await maps.pool.run("scorePickers", {
      maps: [tables],
      proposals: this.#pickers,
      targets: maps.study.targets.length,
    });
    return () => {
      for (const [at, [own]] of totals.entries()) {
        this.#totals[at] ??= maps.sources.map(() => ({ maps: 0, total: 0, moments: own.moments.map(() => 0) }));
        const sums = this.#totals[at][source];
        sums.maps += own.maps;
        sums.total += own.total;
        sums.moments = sums.moments.map((sum, index) => sum + own.moments[index]);
      }
      if (settings) addShapes(this.shapes[source], [table], tables);
      this.sample[source].push(...sliceTables(tables, 0, MAPS_TO_SWEEP - mapsIn(this.sample[source])));
    };
  }

  /** On a tie, the one that trained best. */
  best(aim: Aim) {
    const scores = this.trials.map((_, at) => {
      const alone = this.#totals[this.trials.length + at];
      return {
        ...scoreOf(this.#totals[at] ?? [], aim),
        surprise: this.trials[at].surprise,
        weightsAlone: alone && meanLoss(alone),
      };
    });
    const [score] = scores.toSorted(byMerit);
    const { picker, loss } = this.trials[scores.indexOf(score)];
    return { heat: this, picker, trainLoss: loss, score, maps: sum((this.#totals[0] ?? []).map(({ maps }) => maps)) };
  }
}

/** Chooses among each bucket's finalists. On a tie today's settings win. All the lists are by bucket. */
export async function validate(
  plans: Plan[],
  finalists: (Finalists | undefined)[],
  maps: RunMaps,
  watch: Watch,
  remaking = watch,
): Promise<Winner[]> {
  const { study } = maps;
  const heats = finalists.map((own, bucket) => {
    if (!own) return undefined;
    const ruled = new Heat(own.ruled, maps, undefined, enforces(study) ? ruleAlone(study, bucket) : undefined);
    const weightsOnly = study.rule && !enforces(study) ? new Heat(own.weightsOnly, maps) : ruled;
    const settings = own.settings.map((trial) => new Heat([trial], maps, trial.settings));
    return { ruled, weightsOnly, settings, all: [...new Set([ruled, weightsOnly, ...settings])] };
  });
  // A cross-validation has no maps to spare, so it chooses by training loss, as each of its folds did.
  const judged = inOrder(chunksOf(plans, "validation", maps, watch), maps.pool.size + 1, (chunk) =>
    Promise.all((heats[chunk.bucket]?.all ?? []).map((heat) => heat.judge(chunk, remaking))),
  );
  for await (const counts of judged) for (const count of counts) count();

  return Promise.all(
    plans.map(async (plan): Promise<Winner> => {
      const { bucket } = plan;
      const [own, found] = [heats[bucket], finalists[bucket]];
      if (!own || !found) {
        const picker = untunedPicker(study, bucket);
        return { weightsOnly: picker, ruled: picker, picker, folds: [], front: [] };
      }
      const aim = aimOf(plan, maps);
      const ruled = own.ruled.best(aim);
      const chosen = own.settings
        .filter(({ shapes }) => driftOf(shiftsOf(shapes, factsHeld(aim.targets))) <= (study.drift ?? Infinity))
        .map((heat) => heat.best(aim))
        .reduce(
          (best, rival) =>
            byMerit(
              { ...rival.score, surprise: best.score.surprise, weightsAlone: best.score.weightsAlone },
              best.score,
            ) < 0
              ? rival
              : best,
          ruled,
        );
      const { picker, heat, trainLoss, score } = chosen;
      const alone = study.goals.every(({ enforce }) => enforce);
      const sweeps = await (alone
        ? sweepWeights({ ...picker, rule: ruleAlone(study, bucket) }, new Scorer(own.ruled.sample, maps.pool))
        : sweepWeights(picker, new Scorer(heat.sample, maps.pool)));
      const counts = { train: mapsIn(plan.train.flat()), validation: plan.whole ? 0 : ruled.maps };
      return {
        ...{ weightsOnly: own.weightsOnly.best(aim).picker, ruled: ruled.picker, picker, settings: heat.settings },
        ...{ folds: found.folds, front: found.front, conflicts: found.conflicts },
        insight: { maps: counts, trainLoss, validationLoss: score.loss, ...sweeps, alone },
      };
    }),
  );
}
