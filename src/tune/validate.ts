import { aimsFor, needsPlays, senseOf } from "../aims/aims.ts";
import { STEPS } from "../aims/ranking.ts";
import { unlessEmpty } from "../dungeon/write.ts";
import type { RunMaps } from "../maps/run-maps.ts";
import type { Candidate, Recording } from "../measure/candidate.ts";
import { compareMeasured } from "../measure/contrast.ts";
import { excessOf } from "../measure/limits.ts";
import { type Measured, measure } from "../measure/measure.ts";
import { REJECTED_SINCE } from "../report/stored-sentences.ts";
import { byShortfall } from "../search/ranking.ts";
import type { Finalists } from "../search/search-bucket.ts";
import type { Trial } from "../search/trial-log.ts";
import { validationTieBreak } from "../search/weights-alone.ts";
import { enforces } from "../study/pickers.ts";
import { ranksByLossAlone, type Study } from "../study/study.ts";
import { meanLoss } from "../tables/picks.ts";
import { plainBaselineOf, untunedOf } from "./decide.ts";
import { insightInto } from "./insight.ts";
import { type BucketPlan, splitMaps, type Watches } from "./plan.ts";
import { type Finalist, pulledWithin, type Winner, winnerOf } from "./winner.ts";

/** Settings that pass the drift are pulled toward today's at most so many times. */
const MOST_PULLS = 3;

/** One bucket's finalists. `rivals` are the settings that are still in the running. */
interface Contest extends Pick<Winner, "lost" | "failures"> {
  bucket: number;
  found: Finalists;
  rivals: Finalist[];
}

const finalistOf = (bucket: number, trial: Finalist["trial"]): Finalist => ({
  trial,
  candidate: { bucket, picker: trial.picker, settings: trial.settings },
});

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
  let contests = finalists.flatMap((found, bucket): Contest[] => {
    const rivals = found?.settings.map((trial) => finalistOf(bucket, trial)) ?? [];
    return found ? [{ bucket, found, rivals, lost: [], failures: found.failures }] : [];
  });
  for (let pulls = 0; ; pulls++) {
    const candidates = contests.flatMap((contest) => validationCandidates(study, contest));
    const paired = !ranksByLossAlone(study);
    const measured = await measure(candidates, splitMaps(plans, "validation", maps, watches), { paired });
    const before = contests;
    contests = before.map((contest) => withinLimits(study, contest, measured, pulls < MOST_PULLS));
    if (contests.some(({ rivals }, at) => rivals.some((rival) => !before[at].rivals.includes(rival)))) continue;
    return Promise.all(
      plans.map((plan) => {
        const contest = contests.find(({ bucket }) => bucket === plan.bucket);
        return contest ? chooseWinner(plan, contest, measured, maps) : winnerOf(untunedOf(study, plan.bucket));
      }),
    );
  }
}

function validationCandidates(study: Study, { bucket, found, rivals }: Contest): Candidate[] {
  const pickers = [...found.pickers, ...firstStageOf(study, found)].map((trial) => finalistOf(bucket, trial).candidate);
  const tieBreaks = pickers.flatMap((candidate) => validationTieBreak(study, candidate) ?? []);
  const recorded = (candidates: Candidate[], record: Recording) =>
    candidates.map((candidate) => ({ ...candidate, record }));
  const sampled = recorded([pickers[0], ...rivals.map(({ candidate }) => candidate)], { sample: true });
  if (ranksByLossAlone(study)) return [...pickers, ...tieBreaks, ...sampled];
  // A bot plays only where there is a choice to make.
  const recordFor = (choices: unknown[]): Recording =>
    needsPlays(aimsFor(study, bucket)) && choices.length < 2 ? { shapes: true } : { shapes: true, aims: true };
  return [
    ...recorded([untunedOf(study, bucket)], { shapes: true }),
    ...recorded(pickers, recordFor(found.pickers)),
    ...recorded(
      rivals.map(({ candidate }) => candidate),
      recordFor(rivals),
    ),
    ...(rivals.length > 0 ? [plainBaselineOf(study, bucket)] : []),
    ...tieBreaks,
    ...sampled,
  ];
}

/** Rules out the settings that fail or pass a limit. The best often lie just inside the drift, so those past it may be pulled in. */
function withinLimits(study: Study, contest: Contest, measured: Measured, mayPull: boolean): Contest {
  const [lost, failures] = [[...contest.lost], [...contest.failures]];
  const rivals = contest.rivals.flatMap((rival) => {
    const { trial, candidate } = rival;
    const { settings = {} } = candidate;
    const { failure } = measured.of(candidate);
    if (failure !== undefined) {
      failures.push({ settings, error: failure });
      return [];
    }
    const excess = excessOf(measured, study, candidate, untunedOf(study, contest.bucket));
    if (!excess) return rival;
    if (settings === trial.settings)
      lost.push({ settings, why: REJECTED_SINCE.pastLimit(study, excess, "validation") });
    const pulled = mayPull && pulledWithin(study, candidate, excess, contest.found.model);
    return pulled ? { trial, candidate: pulled } : [];
  });
  return { ...contest, rivals, lost, failures };
}

async function chooseWinner(plan: BucketPlan, contest: Contest, measured: Measured, maps: RunMaps): Promise<Winner> {
  const { study } = maps;
  const { bucket, found, rivals, failures } = contest;
  const today = bestPicker(study, bucket, found.pickers, measured);
  const firstStage = bestPicker(study, bucket, firstStageOf(study, found), measured);
  // Whether the best settings beat today's is for the test maps to say.
  const [chosen = today] = notBehind(study, rivals, measured);
  const behind = rivals
    .filter((rival) => rival !== chosen)
    .map(({ candidate }) => ({
      settings: candidate.settings ?? {},
      why: REJECTED_SINCE.behind(compareOnValidation(study, measured, chosen.candidate, candidate).lead),
    }));
  const foldsOf = (stage: "pickers" | "firstStage") => unlessEmpty(found.folds.map((fold) => fold[stage][0].picker));
  return {
    proposal: { ...chosen.candidate, folds: foldsOf("pickers") },
    underToday: { ...today.candidate, folds: foldsOf("pickers") },
    firstStage: { ...firstStage.candidate, folds: foldsOf("firstStage") },
    front: found.front.map((trial) => finalistOf(bucket, trial).candidate),
    model: found.model,
    conflicts: found.conflicts,
    heldBack: found.heldBack,
    lost: [...contest.lost, ...behind],
    failures,
    baselineLoss: rivals.length > 0 ? measured.of(plainBaselineOf(study, bucket)).loss(bucket).mean : undefined,
    insight: await insightInto(chosen, plan, found, measured, maps.pool),
  };
}

function compareOnValidation({ maps }: Study, measured: Measured, candidate: Candidate, rival: Candidate) {
  return compareMeasured(measured, candidate, rival, {
    judging: { purpose: "choose", testNoise: Math.sqrt(maps.validation / maps.test) },
  });
}

/** The finalists that are level with the best at each step of the ranking, in the order given. */
function notBehind(study: Study, finalists: Finalist[], measured: Measured): Finalist[] {
  return STEPS.reduce((left, step) => {
    if (left.length < 2) return left;
    const isAhead = (a: Finalist, b: Finalist) =>
      a !== b && compareOnValidation(study, measured, a.candidate, b.candidate).lead[step] > 0;
    const best = left.reduce((held, next) => (isAhead(next, held) ? next : held));
    return left.filter((finalist) => !isAhead(best, finalist));
  }, finalists);
}

/** Among pickers that are level, the exact figures decide. On a tie the first wins. */
function bestPicker(study: Study, bucket: number, trials: Trial[], measured: Measured): Finalist {
  const lossOf = (candidate?: Candidate) =>
    candidate
      ? meanLoss(measured.of(candidate).tallies[bucket].map((tally) => ({ maps: tally.maps, total: tally.totalLoss })))
      : 0;
  const lackOf = ({ candidate }: Finalist) =>
    study.objective
      ? -senseOf(study.objective) * (measured.of(candidate).levels(bucket).objective?.figure.mean ?? 0)
      : 0;
  const leastOff = Math.min(...trials.map(({ offExamples = 0 }) => offExamples));
  let left = trials.filter(({ offExamples = 0 }) => offExamples === leastOff).map((trial) => finalistOf(bucket, trial));
  if (!ranksByLossAlone(study)) {
    const within = left.filter(({ candidate }) => !excessOf(measured, study, candidate, untunedOf(study, bucket)));
    left = notBehind(study, within.length > 0 ? within : left, measured);
  }
  return left.sort(
    (a, b) =>
      byShortfall(a.trial, b.trial) ||
      lackOf(a) - lackOf(b) ||
      lossOf(a.candidate) - lossOf(b.candidate) ||
      (a.trial.surprise ?? 0) - (b.trial.surprise ?? 0) ||
      lossOf(validationTieBreak(study, a.candidate)) - lossOf(validationTieBreak(study, b.candidate)),
  )[0];
}
