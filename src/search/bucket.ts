import { Dice } from "../base/dice.ts";
import { aimsFor, needsPlays } from "../evaluate/aims.ts";
import type { Picker } from "../evaluate/picker.ts";
import { isGoalsStep } from "../evaluate/picker.ts";
import type { Conflict, Failure, HeldBack, Lost } from "../evaluate/result.ts";
import type { Weights } from "../level/preset.ts";
import type { OpenStep } from "../study/pickers.ts";
import { opened, openRule, ruleAlone, ruleNearGoals, untunedPicker } from "../study/pickers.ts";
import { asksWeightsAlone, type Study, searchesSettings } from "../study/study.ts";
import { findConflicts, findHoldsOn, withSettings } from "./conflicts.ts";
import { searchByPlays } from "./plays.ts";
import { RuleSearch } from "./rule.ts";
import { aimingAt, byMerit, byScore, missesTarget, targetsMissed } from "./score.ts";
import type { SettingsTrial } from "./settings.ts";
import { SettingsSearch } from "./settings.ts";
import type { Stage, Trial, TrialLog } from "./trials.ts";

/** The finalists under today's settings, best first. */
interface TodaysFinalists {
  /** Under the baseline's rule. Where goals are enforced or a rule is written, the next stage starts from them. */
  weightsOnly: Trial[];
  ruled: Trial[];
}

export interface Finalists extends TodaysFinalists {
  /** Those under other settings, within the drift, and the best at other drifts. */
  settings: SettingsTrial[];
  front: SettingsTrial[];
  conflicts?: Conflict[];
  heldBack: HeldBack[];
  lost: Lost[];
  failures: Failure[];
  /** In a cross-validation: what was found without each fold's maps. */
  folds: { weightsOnly: Picker; ruled: Picker }[];
}

/** The whole search for one bucket. `maps` holds each source's number of training maps. */
export async function searchBucket(
  study: Study,
  bucket: number,
  log: TrialLog,
  maps: number[],
  folds: number,
): Promise<Finalists> {
  const rule = openRule(study, bucket);
  const enforces = rule.some(isGoalsStep);
  const aims = aimsFor(study, bucket);
  const hasSecondStage = asksWeightsAlone(study) && (enforces || study.rule !== undefined);

  async function tunePickers(fold?: number): Promise<TodaysFinalists> {
    /** `rivals` are further weights to try under the best rule. */
    async function stage(
      stage: Stage,
      own: OpenStep[],
      weights: Weights,
      rivals: Trial[] = [],
      order = byScore,
    ): Promise<Trial[]> {
      const aimless = stage === "weights" && hasSecondStage;
      const comparable = fold === undefined && !aimless;
      const dice = new Dice(`${study.seed} ${stage} ${bucket} ${fold}`);
      const found = await log.search({ stage, fold, comparable, aimless }, async (trials) => {
        const best = await new RuleSearch(own, trials, order).thorough(weights, study.goals, dice);
        const others = await trials.evaluate(rivals.map(({ picker }) => ({ ...picker, rule: best[0].picker.rule })));
        return [...best, ...others].sort(byMerit);
      });
      // A budget that runs out before the first trial leaves the search's starting point.
      return found.length > 0
        ? found
        : [await log.measure({ fold }, { rule: ruleNearGoals(own, study.goals), weights })];
    }
    const untuned = untunedPicker(study, bucket);
    if (needsPlays(aims)) {
      const leader = await searchByPlays(study, bucket, log, rule, untuned, fold);
      // To choose among several, the bot would play far more validation levels than it has played to find them.
      const best = log.outOfTime
        ? [await log.measure({ fold }, leader)]
        : (await stage("rule", rule, leader.weights)).slice(0, 1);
      return { weightsOnly: best, ruled: best };
    }
    const start = untuned.weights;
    const weightsOnly = await (asksWeightsAlone(study)
      ? stage("weights", opened(ruleAlone(study, bucket)), start)
      : stage("rule", rule, start));
    // A fold starts from nothing but its own maps' findings, or its test would not be fair.
    const [best, ...rest] = weightsOnly;
    const ruled = hasSecondStage ? await stage("rule", rule, best.picker.weights, enforces ? rest : []) : weightsOnly;
    if (targetsMissed(ruled[0]) === 0 || study.goals.every(({ enforce }) => enforce)) return { weightsOnly, ruled };
    // Loss may have been given up for a target that is missed all the same.
    const modest = await stage(
      "rule",
      rule,
      ruled[0].picker.weights,
      [],
      aimingAt((at) => !missesTarget(ruled[0], at)),
    );
    return { weightsOnly, ruled: [...ruled, ...modest].sort(byMerit) };
  }

  const byFold: Finalists["folds"] = [];
  for (let fold = 1; fold <= folds; fold++) {
    const { weightsOnly, ruled } = await tunePickers(fold);
    byFold.push({ weightsOnly: weightsOnly[0].picker, ruled: ruled[0].picker });
  }
  const today = await tunePickers();
  const [standard] = today.ruled;
  const { targets } = aims;
  const conflicts =
    targetsMissed(standard) > 0
      ? await findConflicts(targets, standard, log, new Dice(`${study.seed} targets ${bucket}`))
      : undefined;
  const byWeights = aims.objective
    ? await findHoldsOn(study, targets, standard, log, new Dice(`${study.seed} holds ${bucket}`))
    : [];
  const search = await SettingsSearch.of({
    study,
    log,
    bucket,
    maps,
    rule,
    standard,
    maxAttempts: log.training.aim.maxAttempts,
  });
  const { finalists = [], confirmed = [], lost = [] } = (await search?.finalists()) ?? {};
  const front = (await search?.front()) ?? [];
  const bySettings = search?.holds() ?? [];
  return {
    heldBack: [...bySettings, ...byWeights.filter(({ by }) => !bySettings.some((own) => own.by === by))],
    ...{ ...today, settings: finalists, front, lost, failures: [...log.failures.values()] },
    conflicts: conflicts && searchesSettings(study) ? withSettings(conflicts, targets, confirmed) : conflicts,
    folds: byFold,
  };
}
