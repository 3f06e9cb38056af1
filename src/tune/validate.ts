import { digest } from "../base/digest.ts";
import { inOrder } from "../base/flow.ts";
import { percent, wholePercent } from "../base/wording.ts";
import { needsPlays } from "../evaluate/aims.ts";
import { driftOf } from "../evaluate/drift.ts";
import type { Picker } from "../evaluate/picker.ts";
import type { Effect, Failure, Insight, Lost } from "../evaluate/result.ts";
import { mapsIn } from "../evaluate/table.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { Watch } from "../maps/map-source.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import { Scorer } from "../maps/scorer.ts";
import type { Aim } from "../search/aim.ts";
import type { Finalists } from "../search/bucket.ts";
import { byMerit, whyBehind } from "../search/score.ts";
import { enforces, ruleAlone, untunedPicker } from "../study/pickers.ts";
import { Effects, GLANCE } from "./effects.ts";
import { FinalistGroup } from "./finalist-group.ts";
import { MOST_PULLS, Moves } from "./moves.ts";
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

type Best = Awaited<ReturnType<FinalistGroup["best"]>>;

/** On a tie today's settings win. */
async function chooseSettings(today: Best, rivals: FinalistGroup[], aim: Aim, bucket: number, watch: Watch) {
  const { maps, sample } = today.group;
  const limit = maps.study.drift ?? Infinity;
  const [lost, failures, sound]: [Lost[], Failure[], Best[]] = [[], [], []];
  const moves = new Moves(maps.study, bucket);
  for (const first of rivals) {
    let group: FinalistGroup | undefined = first;
    for (let pulls = 0; group; pulls++) {
      const { settings = {}, trials, shapes }: FinalistGroup = group;
      const { drift, fact } = driftOf(shapes, aim.targets);
      if (needsPlays(aim) && drift <= limit) await group.play(watch);
      if (group.error !== undefined) failures.push({ settings, error: group.error });
      else if (drift <= limit) sound.push(await group.best(aim));
      else if (group === first)
        lost.push({
          settings,
          why: `${fact} moves ${percent(drift)} on the validation maps, past the drift of ${wholePercent(limit)}`,
        });
      // The best settings often lie just inside the drift, and the next finalist may be far behind them.
      const nearer: SettingsBySource | false =
        group.error === undefined && drift > limit && pulls < MOST_PULLS && moves.pulledIn(settings, drift);
      group =
        nearer && digest(nearer) !== digest(settings)
          ? await new FinalistGroup(trials, maps, nearer).on(sample, bucket, watch)
          : undefined;
    }
  }
  const chosen = sound.reduce((best, rival) => {
    const { surprise, weightsAlone } = best.score;
    return byMerit({ ...rival.score, surprise, weightsAlone }, best.score) < 0 ? rival : best;
  }, today);
  for (const { group, score } of sound.filter((own) => own !== chosen))
    lost.push({ settings: group.settings ?? {}, why: whyBehind(score, chosen.score, "validation") });
  const { settings: proposed } = chosen.group;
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
  const rivals = finalists.map((own, bucket) => {
    if (!own) return undefined;
    const ruled = new FinalistGroup(
      own.ruled,
      maps,
      undefined,
      enforces(study) && !study.objective ? ruleAlone(study, bucket) : undefined,
    );
    const weightsOnly = study.rule && !enforces(study) ? new FinalistGroup(own.weightsOnly, maps) : ruled;
    const settings = own.settings.map((trial) => new FinalistGroup([trial], maps, trial.settings));
    return { ruled, weightsOnly, settings, all: [...new Set([ruled, weightsOnly, ...settings])] };
  });
  // A cross-validation has no maps to spare, so it chooses by training loss, as each of its folds did.
  const judged = inOrder(chunksOf(plans, "validation", maps, watch), maps.pool.size + 1, (chunk) =>
    Promise.all((rivals[chunk.bucket]?.all ?? []).map((group) => group.judge(chunk, remaking))),
  );
  for await (const counts of judged) for (const count of counts) count();

  return Promise.all(
    plans.map(async (plan): Promise<Winner> => {
      const { bucket } = plan;
      const [own, found] = [rivals[bucket], finalists[bucket]];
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
      if (needsPlays(aim) && own.settings.length > 0) await own.ruled.play(remaking);
      const ruled = await own.ruled.best(aim);
      const { chosen, lost, failures, effects, settings } = await chooseSettings(
        ruled,
        own.settings,
        aim,
        bucket,
        remaking,
      );
      const { picker, group, trainLoss, score } = chosen;
      const front = await Promise.all(
        found.front.map(async (point) => {
          const glance = new Effects(maps, bucket, own.ruled.sample, point.picker, remaking, GLANCE);
          return { ...point, settings: await glance.withoutIdle(point.settings) };
        }),
      );
      const alone = study.goals.every(({ enforce }) => enforce);
      const sweeps = await (alone
        ? sweepWeights({ ...picker, rule: ruleAlone(study, bucket) }, new Scorer(own.ruled.sample, maps.pool))
        : sweepWeights(picker, new Scorer(group.sample, maps.pool)));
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
