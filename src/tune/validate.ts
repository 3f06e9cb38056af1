import { inOrder } from "../base/flow.ts";
import { percent, wholePercent } from "../base/wording.ts";
import { needsPlays, statisticsOf } from "../evaluate/aims.ts";
import { driftOf, type Moved } from "../evaluate/drift.ts";
import type { Totals } from "../evaluate/judge.ts";
import type { Picker, Step } from "../evaluate/picker.ts";
import type { Effect, Failure, Insight, Lost } from "../evaluate/result.ts";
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
import { Scorer } from "../maps/scorer.ts";
import type { Aim } from "../search/aim.ts";
import { scoreOf } from "../search/aim.ts";
import type { Finalists } from "../search/bucket.ts";
import { PlayedMaps } from "../search/played-maps.ts";
import { byMerit, whyBehind } from "../search/score.ts";
import type { Trial } from "../search/trials.ts";
import { enforces, ruleAlone, untunedPicker } from "../study/pickers.ts";
import { Effects, GLANCE } from "./effects.ts";
import type { Plan } from "./plan.ts";
import { chunksOf } from "./plan.ts";
import { sweepWeights } from "./sweeps.ts";
import { aimOf } from "./training.ts";

/** What goes to the test maps, and the two steps on the way to it that the gain is split by. */
export interface Winner extends Pick<Finalists, "folds" | "front" | "conflicts" | "heldBack" | "lost" | "failures"> {
  weightsOnly: Picker;
  ruled: Picker;
  picker: Picker;
  /** Undefined for today's. */
  settings?: SettingsBySource;
  effects?: Effect[];
  insight?: Insight;
}

/** So many of a source's validation maps are kept, to measure targets, weights and settings on. */
const MAPS_KEPT = 10_000;

/** Some finalists with the same settings, and what they come to on the validation maps so far. */
class Heat {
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
    return { heat: this, picker, trainLoss: loss, score, maps: sum((this.#totals[0] ?? []).map(({ maps }) => maps)) };
  }
}

type Best = Awaited<ReturnType<Heat["best"]>>;

/** On a tie today's settings win. */
async function chooseSettings(today: Best, heats: Heat[], aim: Aim, bucket: number, watch: Watch) {
  const { maps, sample } = today.heat;
  const limit = maps.study.drift ?? Infinity;
  const [lost, failures, sound]: [Lost[], Failure[], Best[]] = [[], [], []];
  for (const heat of heats) {
    const { settings = {}, error } = heat;
    const { drift, fact } = driftOf(heat.shapes, aim.targets);
    if (error !== undefined) failures.push({ settings, error });
    else if (drift <= limit) sound.push(await heat.best(aim));
    else
      lost.push({
        settings,
        why: `${fact} moves ${percent(drift)} on the validation maps, past the drift of ${wholePercent(limit)}`,
      });
  }
  const chosen = sound.reduce((best, rival) => {
    const { surprise, weightsAlone } = best.score;
    return byMerit({ ...rival.score, surprise, weightsAlone }, best.score) < 0 ? rival : best;
  }, today);
  for (const { heat, score } of sound.filter((own) => own !== chosen))
    lost.push({ settings: heat.settings ?? {}, why: whyBehind(score, chosen.score, "validation") });
  const { settings: proposed } = chosen.heat;
  const settled = proposed && (await new Effects(maps, bucket, sample, chosen.picker, watch).settle(proposed));
  if (proposed && !settled)
    lost.unshift({ settings: proposed, why: "putting each back to today's value did not clearly lose" });
  return { chosen: settled ? chosen : today, lost, failures, ...settled };
}

/** Chooses among each bucket's finalists. All the lists are by bucket. */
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
    const ruled = new Heat(
      own.ruled,
      maps,
      undefined,
      enforces(study) && !study.objective ? ruleAlone(study, bucket) : undefined,
    );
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
        return {
          weightsOnly: picker,
          ruled: picker,
          picker,
          folds: [],
          front: [],
          heldBack: [],
          lost: [],
          failures: [],
        };
      }
      const aim = aimOf(plan, maps, own.ruled.sample, false);
      if (needsPlays(aim) && own.settings.length > 0)
        for (const heat of [own.ruled, ...own.settings]) await heat.play(remaking);
      const ruled = await own.ruled.best(aim);
      const { chosen, lost, failures, effects, settings } = await chooseSettings(
        ruled,
        own.settings,
        aim,
        bucket,
        remaking,
      );
      const { picker, heat, trainLoss, score } = chosen;
      const front = await Promise.all(
        found.front.map(async (point) => {
          const glance = new Effects(maps, bucket, own.ruled.sample, point.picker, remaking, GLANCE);
          return { ...point, settings: await glance.withoutIdle(point.settings) };
        }),
      );
      const alone = study.goals.every(({ enforce }) => enforce);
      const sweeps = await (alone
        ? sweepWeights({ ...picker, rule: ruleAlone(study, bucket) }, new Scorer(own.ruled.sample, maps.pool))
        : sweepWeights(picker, new Scorer(heat.sample, maps.pool)));
      const counts = { train: mapsIn(plan.train.flat()), validation: plan.whole ? 0 : ruled.maps };
      return {
        ...{ weightsOnly: (await own.weightsOnly.best(aim)).picker, ruled: ruled.picker, picker, settings, effects },
        ...{ folds: found.folds, front, conflicts: found.conflicts, heldBack: found.heldBack },
        ...{ lost: [...lost, ...found.lost], failures: [...found.failures, ...failures] },
        insight: { maps: counts, trainLoss, validationLoss: score.loss, ...sweeps, alone },
      };
    }),
  );
}
