import type { Picker } from "../evaluate/judge.ts";
import type { Insight } from "../evaluate/result.ts";
import { floorIn, gainIn, lossIn, tallyPicks } from "../evaluate/tally.ts";
import type { Condition } from "../level/condition.ts";
import { conditionText } from "../level/condition.ts";
import { isGoalsOnly } from "../level/facts.ts";
import type { Scorer } from "../maps/scorer.ts";
import { thresholdsOf } from "../search/thresholds.ts";
import type { Study } from "../study/study.ts";

/** A picker within two points of its floor has little to gain from a stricter rule. */
const NEAR_FLOOR = 0.02;

/** The condition on a goal's fact that gains most at the end of the rule, if the picker is far from its floor. */
export async function adviseCondition(picker: Picker, scorer: Scorer, study: Study): Promise<Insight["advice"]> {
  const before = await scorer.picks(picker);
  const tallies = tallyPicks(before);
  if (lossIn(tallies).mean - floorIn(tallies).mean < NEAR_FLOOR) return undefined;
  const goals = study.goals.filter(({ fact }) => !isGoalsOnly(fact));
  const conditions = [
    ...goals,
    ...goals.flatMap((goal) => {
      const [low, high] = [goal.value * 0.5, goal.value * 1.5].sort((a, b) => a - b);
      const values =
        goal.op === "==" ? [] : thresholdsOf({ ...goal, low, high }, scorer.valuesOf(goal.fact, low, high), 4);
      return values.map((value) => ({ ...goal, value }));
    }),
  ].map(({ fact, op, value }): Condition => ({ fact, op, value }));
  if (conditions.length === 0) return undefined;

  const pickers = conditions.map((condition) => ({ ...picker, rule: [...picker.rule, condition] }));
  const losses = await scorer.losses(pickers);
  const best = losses.indexOf(Math.min(...losses));
  const gain = gainIn(tallyPicks(await scorer.picks(pickers[best]), { rival: before }));
  return gain.low > 0 ? { condition: conditionText(conditions[best]), gain } : undefined;
}
