import { percent, plural, points, span } from "../../base/wording.ts";
import { parseCondition } from "../../core/preset/condition.ts";
import { markup } from "../../draw/markup.ts";
import { ROLES_FILLED } from "../../level/goal-words.ts";
import type { Evidence, GoalFigures } from "../../result/evidence.ts";
import type { Insight } from "../../result/result.ts";
import { withCost } from "../../tables/loss.ts";
import { type Blocks, caption, card, chart, grid, group, present, section, sectionOfCards } from "../blocks.ts";
import { COLOUR } from "../colours.ts";
import type { FinishedRun, ShownBucket } from "../run/finished-run.ts";

// The sections of a report that chart what tuning did to each goal, and how much the weights matter.

type TunedBucket = ShownBucket & { insight: Insight };

const tunedBuckets = ({ buckets }: FinishedRun) => buckets.filter((bucket): bucket is TunedBucket => !!bucket.insight);

const NOTHING_TUNED = "No bucket had enough maps to be tuned.";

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

export function robustnessSection(run: FinishedRun): Blocks {
  const groups = tunedBuckets(run).map((bucket) => {
    const { maps, tolerance, alone } = bucket.insight;
    const measuredOn =
      maps.validation > 0 ? "validation maps" : `all ${plural(maps.train, "map")}, which the weights were tuned on`;
    const caveat = alone ? ", for the weights alone: with the goals enforced, weights cannot change the loss" : "";
    return group(bucket.title, [
      caption(`Measured on ${measuredOn}${caveat}. Within ${points(tolerance)} points counts as doing as well.`),
      grid([sweepCards(bucket), termsCard(bucket), splitsCard(bucket)]),
    ]);
  });
  const lead =
    "Each curve moves one weight from 0 to 1 and keeps the others in proportion. The dot is the tuned weight, and the shaded range does equally well: the wider it is, the less the exact number matters.";
  return section("Robustness", groups.length > 0 ? [lead, groups] : NOTHING_TUNED);
}

function sweepCards({ insight: { sweeps }, proposed }: TunedBucket): Blocks {
  const losses = sweeps.flatMap(({ curve }) => curve.map(({ loss }) => loss));
  return sweeps.map((sweep) => {
    const chosen = proposed.weights[sweep.term];
    const curve = chart("sweepChart", sweep, chosen, [Math.min(...losses), Math.max(...losses) + 0.001]);
    const range =
      sweep.low === sweep.high ? "Its neighbours do worse." : `From ${sweep.low} to ${sweep.high} it does as well.`;
    return card(`${sweep.term}: ${chosen}`, curve, range);
  });
}

function termsCard({ insight }: TunedBucket): Blocks {
  const bars = insight.ladder.map(({ term, loss }, at) => ({
    label: at === 0 ? "depth alone" : `+ ${term}`,
    colour: at === 0 ? COLOUR.other : COLOUR.after,
    loss,
  }));
  const order = "Adding at each step the term that helps most.";
  return card("What each term adds", chart("barChart", "Loss as terms are added", bars), order);
}

function splitsCard({ insight: { maps, trainLoss, validationLoss }, evidence }: TunedBucket): Blocks {
  const bars = present([
    { label: "training", colour: COLOUR.other, loss: trainLoss },
    maps.validation > 0 && { label: "validation", colour: COLOUR.other, loss: validationLoss },
    { label: "test", colour: COLOUR.after, loss: evidence.losses.tuned },
  ]);
  const reading =
    "A test loss far above the training loss means that the search fitted its own maps. More maps cure that.";
  return card("Training against test", chart("barChart", "Loss on each split", bars), reading);
}

export function borrowedWeightsSection(run: FinishedRun): Blocks {
  const cards = tunedBuckets(run).map(({ name, insight, evidence: { borrowed } }) => {
    if (borrowed.length === 0) return undefined;
    const bars = [
      { label: "its own", colour: COLOUR.after, loss: borrowed[0].loss - borrowed[0].extra.mean },
      ...borrowed.map(({ from, loss }) => ({ label: `${from}'s`, colour: COLOUR.other, loss })),
    ];
    return card(`On ${name} maps${insight.alone ? ", by weights alone" : ""}`, [
      chart("barChart", "Loss under each bucket's weights", bars),
      borrowed.map(borrowedText),
    ]);
  });
  const lead = "Each bucket's tuned weights and rule, tried on the other buckets' test maps.";
  return sectionOfCards("Do the buckets pay?", lead, cards);
}

function borrowedText({ from, extra }: Evidence["borrowed"][number]): string {
  const change = `With ${from}'s weights, the loss changes by ${points(extra.mean)} points (${span(extra)})`;
  if (extra.low > 0) return `${change}, so a bucket of its own pays.`;
  return extra.high < 0 ? `${change}, so ${from}'s would serve better.` : `${change}, which is no clear difference.`;
}
