import { Dice } from "../base/dice.ts";
import type { Picker } from "../evaluate/judge.ts";
import type { Weights } from "../level/score.ts";
import type { OpenCondition, Study } from "../study/study.ts";
import { pickerOf } from "../study/study.ts";
import { RuleSearch, ruleNearGoals } from "./rule.ts";
import type { SettingsTrial } from "./settings.ts";
import { searchSettings } from "./settings.ts";
import type { Stage, Trial, TrialLog } from "./trials.ts";

/** The finalists under today's settings, best first. */
interface TodaysFinalists {
  /** Under the baseline's rule. With a rule in the study, they serve only to say how much weights alone gain. */
  weightsOnly: Trial[];
  ruled: Trial[];
}

export interface Finalists extends TodaysFinalists {
  /** Those under other settings. */
  settings: SettingsTrial[];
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
  const baseline = pickerOf(study.baseline, study, bucket);
  const ownRule = baseline.rule.map(({ fact, op, value }): OpenCondition => ({ fact, op, low: value, high: value }));

  async function tunePickers(fold?: number): Promise<TodaysFinalists> {
    async function stage(stage: Stage, rule: OpenCondition[], weights: Weights): Promise<Trial[]> {
      const comparable = fold === undefined && (stage === "rule" || !study.rule);
      const dice = new Dice(`${study.seed} ${stage} ${bucket} ${fold}`);
      const found = await log.search({ stage, fold, comparable }, (trials) =>
        new RuleSearch(rule, trials).thorough(weights, study.goals, dice),
      );
      // A budget that runs out before the first trial leaves the search's starting point.
      return found.length > 0
        ? found
        : [await log.measure({ fold }, { rule: ruleNearGoals(rule, study.goals), weights })];
    }
    const weightsOnly = await stage("weights", ownRule, baseline.weights);
    // A fold starts from nothing but its own maps' findings, or its test would not be fair.
    const ruled = study.rule ? await stage("rule", study.rule, weightsOnly[0].picker.weights) : weightsOnly;
    return { weightsOnly, ruled };
  }

  const byFold: Finalists["folds"] = [];
  for (let fold = 1; fold <= folds; fold++) {
    const { weightsOnly, ruled } = await tunePickers(fold);
    byFold.push({ weightsOnly: weightsOnly[0].picker, ruled: ruled[0].picker });
  }
  const today = await tunePickers();
  const settings = await searchSettings({
    study,
    log,
    bucket,
    maps,
    rule: study.rule ?? ownRule,
    standard: today.ruled[0],
  });
  return { ...today, settings, folds: byFold };
}
