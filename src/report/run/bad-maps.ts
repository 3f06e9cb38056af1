import { percent } from "../../base/wording.ts";
import type { GoalFigures, Losses } from "../../result/evidence.ts";
import { withCost } from "../../tables/loss.ts";
import { blameTable, EASING_COLUMNS, emptyRolesTable } from "../bad-map-tables.ts";
import { type Blocks, card, chart, group, section, tableOf, wideGrid } from "../blocks.ts";
import { COLOUR } from "../colours.ts";
import { type FinishedRun, missesGoals, type ShownBucket } from "./finished-run.ts";

export function badMapsSection(run: FinishedRun): Blocks {
  const blocks = run.buckets.map((bucket) => group(bucket.title, wideGrid(causeCards(bucket))));
  return missesGoals(run) && section("Why maps are bad", blocks);
}

function causeCards({ evidence, regeneration }: ShownBucket): Blocks {
  const { blame, goals, losses } = evidence;
  const roles = emptyRolesTable(evidence.roles);
  const sizes = regeneration?.sizes ?? [];
  const bestPossible = "The best possible is what is left if every map gets the best room that the rule leaves.";
  return [
    blame && card("Where the bad maps come from", blameTable({ before: blame.baseline, after: blame.tuned })),
    card("What each goal costs", goalsTable(goals)),
    roles && card("Which role stays empty", roles),
    sizes.length > 1 && card("Maps regenerated, by room count", chart("sizesChart", sizes)),
    card("Against simpler pickers", pickersChart(losses), bestPossible),
  ];
}

const goalsTable = (goals: GoalFigures[]) =>
  tableOf(goals, [
    ["Goal missed", ({ goal, cost }) => withCost(goal, cost)],
    ["before", ({ baseline }) => percent(baseline)],
    ["after", ({ tuned }) => percent(tuned)],
    ...(goals.some(({ saving }) => saving !== null) ? EASING_COLUMNS : []),
  ]);

export const pickersChart = (losses: Losses): Blocks =>
  chart("barChart", "Loss under each way of picking", [
    { label: "farthest", colour: COLOUR.other, loss: losses.farthest },
    { label: "leaf-first", colour: COLOUR.other, loss: losses.leafFirst },
    { label: "before", colour: COLOUR.before, loss: losses.baseline },
    { label: "tuned", colour: COLOUR.after, loss: losses.tuned },
    { label: "best possible", colour: COLOUR.floor, loss: losses.floor },
  ]);
