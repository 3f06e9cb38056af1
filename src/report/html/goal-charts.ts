import { percent } from "../../base/wording.ts";
import { parseCondition } from "../../core/preset/condition.ts";
import { markup } from "../../draw/markup.ts";
import { ROLES_FILLED } from "../../level/goal-words.ts";
import type { GoalFigures } from "../../result/evidence.ts";
import { withCost } from "../../tables/loss.ts";
import { type Blocks, card, chart, grid, group, section } from "../blocks.ts";
import { COLOUR } from "../colours.ts";
import { type FinishedRun, NOTHING_TUNED, tunedBuckets } from "../run/finished-run.ts";

const colourKey = (colour: string, label: string) =>
  markup`<span class="key" style="background:${colour}"></span>&nbsp;${label}`;

export function goalsSection(run: FinishedRun): Blocks {
  const groups = tunedBuckets(run).map(({ title, evidence }) =>
    group(title, grid(evidence.goals.filter(({ goal }) => goal !== ROLES_FILLED).map(goalCard))),
  );
  const lead = markup`<p>Each chart shows the share of maps whose final room has each value, ${colourKey(COLOUR.before, "before")} (left bars) and ${colourKey(COLOUR.after, "after tuning")} (right bars). The dashed line is the goal.</p>`;
  return section("Each goal", groups.length > 0 ? [lead, groups] : NOTHING_TUNED);
}

function goalCard({ goal, cost, baseline, tuned, unmet, distribution }: GoalFigures): Blocks {
  const missed = markup`<p>Missed on ${colourKey(COLOUR.before, percent(baseline))} before, ${colourKey(COLOUR.after, percent(tuned))} after</p>`;
  const values =
    distribution.shares[0].length > 0
      ? chart("distributionChart", distribution, parseCondition(goal))
      : "No final room has a finite value.";
  const outOfReach = `No room that the rule leaves meets it on ${percent(unmet)} of maps.`;
  return card(withCost(goal, cost), [missed, values], outOfReach);
}
