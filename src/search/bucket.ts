import { Dice } from "../base/dice.ts";
import type { Picker } from "../evaluate/picker.ts";
import { isGoalsStep } from "../evaluate/picker.ts";
import type { Weights } from "../level/score.ts";
import type { OpenStep } from "../study/pickers.ts";
import { opened, openRule, ruleAlone, ruleNearGoals, untunedPicker } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import { byScore } from "./objective.ts";
import { RuleSearch } from "./rule.ts";
import type { SettingsTrial } from "./settings.ts";
import { searchSettings } from "./settings.ts";
import type { Stage, Trial, TrialLog } from "./trials.ts";

/** The finalists under today's settings, best first. */
interface TodaysFinalists {
  /** Under the baseline's rule. Where goals are enforced or a rule is written, the next stage starts from them. */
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
  const rule = openRule(study, bucket);
  const enforces = rule.some(isGoalsStep);
  const hasSecondStage = enforces || study.rule !== undefined;

  async function tunePickers(fold?: number): Promise<TodaysFinalists> {
    /** `rivals` are further weights to try under the best rule. */
    async function stage(stage: Stage, own: OpenStep[], weights: Weights, rivals: Trial[] = []): Promise<Trial[]> {
      const comparable = fold === undefined && (stage === "rule" || !hasSecondStage);
      const dice = new Dice(`${study.seed} ${stage} ${bucket} ${fold}`);
      const found = await log.search({ stage, fold, comparable }, async (trials) => {
        const best = await new RuleSearch(own, trials).thorough(weights, study.goals, dice);
        const others = await trials.evaluate(rivals.map(({ picker }) => ({ ...picker, rule: best[0].picker.rule })));
        return [...best, ...others].sort(byScore);
      });
      // A budget that runs out before the first trial leaves the search's starting point.
      return found.length > 0
        ? found
        : [await log.measure({ fold }, { rule: ruleNearGoals(own, study.goals), weights })];
    }
    const weightsOnly = await stage("weights", opened(ruleAlone(study, bucket)), untunedPicker(study, bucket).weights);
    if (!hasSecondStage) return { weightsOnly, ruled: weightsOnly };
    // A fold starts from nothing but its own maps' findings, or its test would not be fair.
    const [best, ...rest] = weightsOnly;
    return { weightsOnly, ruled: await stage("rule", rule, best.picker.weights, enforces ? rest : []) };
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
    rule: rule,
    standard: today.ruled[0],
  });
  return { ...today, settings, folds: byFold };
}
