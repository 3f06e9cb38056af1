import { needsPlays, statisticsOf } from "../aims/aims.ts";
import { digest } from "../base/digest.ts";
import { unlessEmpty } from "../dungeon/file.ts";
import type { SettingsBySource } from "../level/preset.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import type { Candidate } from "../measure/candidate.ts";
import { driftOf } from "../measure/drift.ts";
import { type Measured, measure } from "../measure/measure.ts";
import { botFailureUnder } from "../measure/play-picks.ts";
import { SplitMaps } from "../measure/split-maps.ts";
import { mapsTallied } from "../measure/tally.ts";
import type { Watch } from "../programs/cached-program.ts";
import { REJECTED_SINCE } from "../report/stored-sentences.ts";
import type { Effect, FailedSettings, Insight, RejectedSettings } from "../result/result.ts";
import type { Score } from "../result/score.ts";
import { PlayedMaps } from "../search/played-maps.ts";
import { byMerit } from "../search/ranking.ts";
import { type SearchAim, scoreOf } from "../search/score-totals.ts";
import { Scorer } from "../search/scorer.ts";
import type { Finalists } from "../search/search-bucket.ts";
import type { SettingsTrial } from "../search/settings-search.ts";
import type { Trial } from "../search/trial-log.ts";
import { candidateToSweep, validationTieBreak } from "../search/weights-alone.ts";
import { enforces, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { meanLoss } from "../tables/picks.ts";
import { withLevelWeights } from "../tables/sampling-weights.ts";
import { type MapSet, mapsIn } from "../tables/table.ts";
import { type BucketPlan, splitMaps, type Watches } from "./plan.ts";
import { aimOf } from "./search-aim.ts";
import { GLANCE, SettingEffects } from "./setting-effects.ts";
import { MOST_PULLS, SettingsMoves } from "./settings-moves.ts";
import { sweepWeights } from "./weight-sweeps.ts";

/** What one bucket takes to the test maps, and what was learnt on the way. */
export interface Winner extends Pick<Finalists, "conflicts" | "heldBack" | "failures"> {
  proposal: Candidate;
  /** The best under today's settings. It is the proposal where that keeps them. */
  underToday: Candidate;
  /** The best of the search's first stage, by which the gain is split between weights and rule. */
  firstStage: Candidate;
  /** The best at other drifts. */
  front: Candidate[];
  lost: RejectedSettings[];
  effects?: Effect[];
  insight?: Insight;
}

type Finalist = Trial & { settings?: SettingsBySource };

/** A finalist with its score on the validation maps. */
interface Validated {
  candidate: Candidate;
  score: Score;
  trainLoss: number;
  /** The first of those maps, under its settings. */
  sample: MapSet;
}

interface Validation {
  maps: RunMaps;
  bucket: number;
  aim: SearchAim;
  watch: Watch;
}

const candidateOf = (bucket: number, { picker, settings }: Finalist): Candidate => ({ bucket, picker, settings });
const withSample = (candidate: Candidate): Candidate => ({ ...candidate, record: { sample: true } });

/** With goals enforced, or with no rule of its own, a study has no first stage to choose from. */
const firstStageOf = (study: Study, found: Finalists) =>
  study.rule && !enforces(study) ? found.firstStage : found.pickers;

/** Chooses among each bucket's finalists. A cross-validation has no maps to spare, so it chooses on its training maps. */
export async function validate(
  plans: BucketPlan[],
  finalists: (Finalists | undefined)[],
  maps: RunMaps,
  watches: Watches,
): Promise<Winner[]> {
  const { study } = maps;
  const candidates = finalists.flatMap((found, bucket) => {
    if (!found) return [];
    const pickers = [...found.pickers, ...firstStageOf(study, found)].map((trial) => candidateOf(bucket, trial));
    const sampled = [found.pickers[0], ...found.settings].map((trial) => withSample(candidateOf(bucket, trial)));
    return [...pickers, ...sampled, ...pickers.flatMap((candidate) => validationTieBreak(study, candidate) ?? [])];
  });
  const measured = await measure(candidates, splitMaps(plans, "validation", maps, watches));
  return Promise.all(
    plans.map((plan) => {
      const found = finalists[plan.bucket];
      if (found) return chooseWinner(plan, found, measured, maps, watches.remaking);
      return winnerOf({ bucket: plan.bucket, picker: untunedPicker(study, plan.bucket) });
    }),
  );
}

/** A winner that had no rivals. */
export const winnerOf = (candidate: Candidate): Winner => ({
  proposal: candidate,
  underToday: candidate,
  firstStage: candidate,
  front: [],
  heldBack: [],
  lost: [],
  failures: [],
});

async function chooseWinner(
  plan: BucketPlan,
  found: Finalists,
  measured: Measured,
  maps: RunMaps,
  watch: Watch,
): Promise<Winner> {
  const { study } = maps;
  const { bucket } = plan;
  const todays = measured.of(candidateOf(bucket, found.pickers[0]));
  const sample = todays.sample.tables;
  const validation = { maps, bucket, watch, aim: aimOf(plan, maps, sample, false) };
  const levels = found.settings.length > 0 ? await withPlays(validation, sample, found.pickers[0]) : sample;
  const today = await bestOf(validation, found.pickers, measured, sample, levels);
  const firstStage = await bestOf(validation, firstStageOf(study, found), measured, sample, levels);
  const { chosen, settings, effects, lost, failures } = await chooseSettings(validation, today, found, measured);

  const front = await Promise.all(
    found.front.map(async (trial) => {
      const glance = new SettingEffects(maps, bucket, sample, trial.picker, watch, GLANCE);
      return { ...candidateOf(bucket, trial), settings: await glance.withoutIdle(trial.settings) };
    }),
  );
  const { swept, alone } = candidateToSweep(study, chosen.candidate);
  const sweeps = await sweepWeights(swept.picker, new Scorer(swept.settings ? chosen.sample : sample, maps.pool));
  const counts = {
    train: mapsIn(plan.train.flat()),
    validation: plan.isUnsplit ? 0 : mapsTallied(todays.tallies[bucket]),
  };
  const foldsOf = (stage: "pickers" | "firstStage") => unlessEmpty(found.folds.map((fold) => fold[stage][0].picker));
  const limit = study.drift ?? Infinity;
  const runnersUp = found.runnersUp.map(({ trial, behind }) => ({
    settings: trial.settings,
    why: behind ? REJECTED_SINCE.behind(trial, behind, "training") : REJECTED_SINCE.mayDrift(trial.drift ?? 0, limit),
  }));
  return {
    proposal: { ...chosen.candidate, settings, folds: foldsOf("pickers") },
    underToday: { ...today.candidate, folds: foldsOf("pickers") },
    firstStage: { ...firstStage.candidate, folds: foldsOf("firstStage") },
    front,
    effects,
    conflicts: found.conflicts,
    heldBack: found.heldBack,
    lost: [...lost, ...runnersUp],
    failures: [...found.failures, ...failures],
    insight: { maps: counts, trainLoss: chosen.trainLoss, validationLoss: chosen.score.loss, ...sweeps, alone },
  };
}

/** The sample with the bot's answers for a finalist's levels, if the aim needs them. */
async function withPlays(
  { maps, aim, watch }: Validation,
  sample: MapSet,
  { picker, settings }: Finalist,
): Promise<MapSet> {
  if (!needsPlays(aim)) return sample;
  const played = new PlayedMaps(maps, sample, settings);
  await played.playAll(picker, watch);
  return played.filled;
}

/** The loss is that of all validation maps, and the aims are scored on the `levels`. On a tie, the first trial wins. */
async function bestOf(
  { maps, bucket, aim }: Validation,
  trials: Finalist[],
  measured: Measured,
  sample: MapSet,
  levels: MapSet,
): Promise<Validated> {
  const { study, pool } = maps;
  const lossOf = (candidate: Candidate) =>
    meanLoss(measured.of(candidate).tallies[bucket].map((tally) => ({ maps: tally.maps, total: tally.totalLoss })));
  const pickers = trials.map(({ picker }) => picker);
  const totals =
    aim.targets.length > 0 || aim.maxAttempts !== undefined
      ? await pool.run("scorePickers", {
          maps: withLevelWeights(levels, statisticsOf(study)),
          pickers,
          withAims: true,
        })
      : [];
  const validated = trials.map((trial, at) => {
    const candidate = candidateOf(bucket, trial);
    const tieBreak = trial.settings ? undefined : validationTieBreak(study, candidate);
    const score = {
      ...scoreOf(totals[at] ?? [], aim),
      loss: lossOf(candidate),
      surprise: trial.surprise,
      offExamples: trial.offExamples,
      tieBreak: tieBreak && lossOf(tieBreak),
    };
    return { candidate, score, trainLoss: trial.loss, sample };
  });
  return validated.sort((a, b) => byMerit(a.score, b.score))[0];
}

/** On a tie today's settings win. Of the winner's settings, only those stay that clearly gain something. */
async function chooseSettings(validation: Validation, today: Validated, found: Finalists, measured: Measured) {
  const { maps, bucket, watch } = validation;
  const lost: RejectedSettings[] = [];
  const failures: FailedSettings[] = [];
  const rivals: Validated[] = [];
  for (const trial of found.settings) {
    const outcome = await keepWithinDrift(
      validation,
      trial,
      withSample(candidateOf(bucket, found.pickers[0])),
      measured,
    );
    if (outcome.lost) lost.push(outcome.lost);
    if (outcome.failed) failures.push(outcome.failed);
    if (outcome.validated) rivals.push(outcome.validated);
  }
  const chosen = rivals.reduce((best, rival) => {
    const { surprise, tieBreak } = best.score;
    return byMerit({ ...rival.score, surprise, tieBreak }, best.score) < 0 ? rival : best;
  }, today);
  for (const { candidate, score } of rivals.filter((rival) => rival !== chosen))
    lost.push({ settings: candidate.settings ?? {}, why: REJECTED_SINCE.behind(score, chosen.score, "validation") });
  const { settings, picker } = chosen.candidate;
  const settled = settings && (await new SettingEffects(maps, bucket, today.sample, picker, watch).settle(settings));
  if (settings && !settled) lost.unshift({ settings, why: REJECTED_SINCE.noEffect });
  return { chosen: settled ? chosen : today, lost, failures, ...settled };
}

/**
 * Scores a finalist's settings. The best often lie just inside the drift, with the next finalist far behind, so settings
 * that pass it on these maps are pulled toward today's and tried again.
 */
async function keepWithinDrift(
  validation: Validation,
  finalist: SettingsTrial,
  today: Candidate,
  first: Measured,
): Promise<{ validated?: Validated; lost?: RejectedSettings; failed?: FailedSettings }> {
  const { maps, bucket, aim, watch } = validation;
  const { study } = maps;
  const limit = study.drift ?? Infinity;
  const chunks = first
    .of(today)
    .sample.tables.flatMap((tables, source) => tables.map((table) => ({ source, bucket, tables: [table] })));
  let lost: RejectedSettings | undefined;
  for (let pulls = 0, trial = finalist, measured = first; ; pulls++) {
    const { settings } = trial;
    const { failure, sample } = measured.of(candidateOf(bucket, trial));
    if (failure !== undefined) return { lost, failed: { settings, error: failure } };
    const before = measured.of(today).sample.shapes;
    const changes = study.sources.map(({ name }, at) => ({
      source: name,
      before: before[at],
      after: sample.shapes[at],
    }));
    const { drift, fact } = driftOf(changes, aim.targets);
    if (drift <= limit) {
      const playing = withPlays(validation, sample.tables, trial);
      const error = await botFailureUnder(settings, playing);
      if (error !== undefined) return { lost, failed: { settings, error } };
      return { lost, validated: await bestOf(validation, [trial], measured, sample.tables, await playing) };
    }
    lost ??= { settings, why: REJECTED_SINCE.drifted(fact, drift, limit) };
    trial = { ...trial, settings: new SettingsMoves(study, bucket).pulledIn(settings, drift) };
    if (pulls === MOST_PULLS || digest(trial.settings) === digest(settings)) return { lost };
    const again = new SplitMaps(maps, chunks, { split: "validation" }, watch);
    measured = await measure([today, withSample(candidateOf(bucket, trial))], again);
  }
}
