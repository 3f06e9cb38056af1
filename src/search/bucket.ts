import { Dice } from "../base/dice.ts";
import type { Picker } from "../evaluate/judge.ts";
import { mapsIn } from "../evaluate/table.ts";
import { ALL_PARTS } from "../maps/file-tables.ts";
import type { Sample, Sampler } from "../maps/sampler.ts";
import { pickerScore } from "../maps/scorer.ts";
import { type OpenCondition, pickerOf } from "../study/study.ts";
import { FOLDS, type Plan } from "../tune/plan.ts";
import { RuleSearch, ruleNearGoals } from "./rule.ts";
import { type Setup, searchSettings } from "./settings.ts";
import type { Journal, SearchLabel, Trial } from "./trials.ts";

/** The finalists under today's settings, best first. */
export interface Finalists {
  /** Under the baseline's rule. With a rule in the study, they serve only to say how much weights alone gain. */
  weightsOnly: Trial[];
  ruled: Trial[];
}

export interface Findings extends Finalists {
  setups: Setup[];
  /** In a cross-validation: each fold's own maps, and what was found without them. */
  folds: { heldOut: Sample; weightsOnly: Picker; ruled: Picker }[];
}

/** Each throws OutOfTime once what must follow it needs the rest of the budget. */
export interface Deadlines {
  pickers(): void;
  settings(): void;
}

/** The whole search for one bucket, on its training maps. */
export async function searchBucket(
  plan: Plan,
  sampler: Sampler,
  journal: Journal,
  deadlines: Deadlines,
): Promise<Findings> {
  const { study } = sampler;
  const { pool } = sampler.supply;
  const { bucket, train } = plan;
  const baseline = pickerOf(study.baseline, study, bucket);
  const ownRule = baseline.rule.map(({ fact, op, value }): OpenCondition => ({ fact, op, low: value, high: value }));
  if (plan.method === "untuned") {
    const kept = [{ picker: baseline, loss: 0 }];
    return { weightsOnly: kept, ruled: kept, setups: [], folds: [] };
  }

  async function tunePickers(sample: Sample, fold?: number): Promise<Finalists> {
    async function stage(stage: SearchLabel["stage"], rule: OpenCondition[], weights: number[]): Promise<Trial[]> {
      const comparable = fold === undefined && (stage === "rule" || !study.rule);
      const dice = new Dice(`${study.seed} ${stage} ${bucket} ${fold}`);
      const found = await journal.search(
        { stage, fold, comparable, maps: mapsIn(sample.flat()) },
        deadlines.pickers,
        (evaluate) => new RuleSearch(rule, sample, pool, evaluate).thorough(weights, study.goals, dice),
      );
      if (found.length > 0) return found;
      // The budget ran out before the first trial, which leaves the search's starting point.
      const picker = { rule: ruleNearGoals(rule, study.goals), weights };
      return [{ picker, loss: (await pickerScore(sample, pool)([picker]))[0] }];
    }
    const weightsOnly = await stage("weights", ownRule, baseline.weights);
    // A fold starts from nothing but its own maps' findings, or its test would not be fair.
    return {
      weightsOnly,
      ruled: study.rule ? await stage("rule", study.rule, weightsOnly[0].picker.weights) : weightsOnly,
    };
  }

  const folds: Findings["folds"] = [];
  for (let fold = 0; plan.method === "cross-validated" && fold < FOLDS; fold++) {
    const parts = (held: boolean) =>
      plan.only(
        sampler.fromFiles(
          bucket,
          ALL_PARTS.filter((part) => (part % FOLDS === fold) === held),
        ),
      );
    const { weightsOnly, ruled } = await tunePickers(parts(false), fold + 1);
    folds.push({ heldOut: parts(true), weightsOnly: weightsOnly[0].picker, ruled: ruled[0].picker });
  }
  const finalists = await tunePickers(train);
  const rule = study.rule ?? ownRule;
  const setups = await searchSettings({
    sampler,
    journal,
    bucket,
    train,
    rule,
    standard: finalists.ruled[0],
    check: deadlines.settings,
  });
  return { ...finalists, setups, folds };
}
