import { statisticsOf } from "../../aims/aims.ts";
import { leadBy } from "../../aims/ranking.ts";
import { targetText } from "../../aims/target.ts";
import { present } from "../../base/collections.ts";
import { amount, plural, points, span } from "../../base/wording.ts";
import type { Evidence } from "../../result/evidence.ts";
import { type Blocks, caption, card, chart, grid, group, section, sectionOfCards, table } from "../blocks.ts";
import { COLOUR } from "../colours.ts";
import { type FinishedRun, missesGoals, NOTHING_TUNED, type TunedBucket, tunedBuckets } from "../run/finished-run.ts";

// The sections of a report on how much the weights matter. Their figures are in the study's aim.

/** A study with aims gets no charts of bad maps here, since they would be taken for the aim's. */
const chartedBuckets = (run: FinishedRun) =>
  tunedBuckets(run).filter(
    ({ insight, targets, objective }) => insight.aim || (!targets && !objective && missesGoals(run)),
  );

export function robustnessSection(run: FinishedRun): Blocks {
  const groups = chartedBuckets(run).map((bucket) =>
    group(bucket.title, [
      caption(measuredOn(bucket)),
      grid([sweepCards(bucket, run), termsCard(bucket), splitsCard(bucket)]),
    ]),
  );
  const lead =
    "Each curve moves one weight from 0 to 1 and keeps the others in proportion. The dot is the tuned weight, and the shaded range does equally well: the wider it is, the less the exact number matters.";
  if (groups.length > 0) return section("Robustness", [lead, groups]);
  return statisticsOf(run.study).length === 0 && missesGoals(run) && section("Robustness", NOTHING_TUNED);
}

function measuredOn({ insight: { maps, tolerance, alone, aim } }: TunedBucket): string {
  if (aim)
    return `The curves show ${aim.want} on the training maps, and the shading goes by all the aims. Where a bot has not played a room, its answer is the model's guess.`;
  const which =
    maps.validation > 0 ? "validation maps" : `all ${plural(maps.train, "map")}, which the weights were tuned on`;
  const caveat = alone ? ", for the weights alone: with the goals enforced, weights cannot change the loss" : "";
  return `Measured on ${which}${caveat}. Within ${points(tolerance)} points counts as doing as well.`;
}

function sweepCards({ insight: { sweeps, aim }, proposed }: TunedBucket, { study }: FinishedRun): Blocks {
  const target = study.targets.find((wanted) => targetText(wanted) === aim?.want);
  const figures = sweeps.flatMap(({ curve }) => curve.flatMap(({ loss, figure }) => (aim ? (figure ?? []) : loss)));
  if (target) figures.push(target.value, target.upTo ?? target.value);
  return sweeps.map((sweep) => {
    const chosen = proposed.weights[sweep.term];
    const curve = chart(
      "sweepChart",
      sweep,
      chosen,
      [Math.min(...figures), Math.max(...figures) + 0.001],
      aim?.want,
      target,
    );
    const range =
      sweep.low === sweep.high ? "Its neighbours do worse." : `From ${sweep.low} to ${sweep.high} it does as well.`;
    return card(`${sweep.term}: ${chosen}`, curve, range);
  });
}

function termsCard({ insight: { ladder, aim } }: TunedBucket): Blocks {
  const steps = ladder.map(({ term, loss, figure }, at) => ({
    label: at === 0 ? "depth alone" : `+ ${term}`,
    colour: at === 0 ? COLOUR.other : COLOUR.after,
    loss,
    figure,
  }));
  const shown = aim
    ? table(
        ["Terms", aim.want],
        steps.map(({ label, figure }) => [label, amount(figure)]),
      )
    : chart("barChart", "Loss as terms are added", steps);
  return card("What each term adds", shown, "Adding at each step the term that helps most.");
}

function splitsCard({ insight, evidence, targets = [], objective }: TunedBucket): Blocks {
  const { maps, trainLoss, validationLoss, aim } = insight;
  const bars = present([
    { label: "training", colour: COLOUR.other, loss: trainLoss },
    maps.validation > 0 && { label: "validation", colour: COLOUR.other, loss: validationLoss },
    { label: "test", colour: COLOUR.after, loss: evidence.losses.tuned },
  ]);
  const tested = targets.find(({ want }) => want === aim?.want) ?? objective;
  const shown = aim
    ? table(
        ["Maps", aim.want],
        [
          ["training", amount(aim.train)],
          ["test", amount(tested?.tuned)],
        ],
      )
    : chart("barChart", "Loss on each split", bars);
  const reading =
    "A test figure far worse than the training one means that the search fitted its own maps. More maps cure that.";
  return card("Training against test", shown, reading);
}

export function borrowedWeightsSection(run: FinishedRun): Blocks {
  const cards = chartedBuckets(run).map(({ name, insight, evidence: { borrowed } }) => {
    if (borrowed.length === 0) return undefined;
    const bars = [
      { label: "its own", colour: COLOUR.after, loss: borrowed[0].loss - borrowed[0].extra.mean },
      ...borrowed.map(({ from, loss }) => ({ label: `${from}'s`, colour: COLOUR.other, loss })),
    ];
    return card(`On ${name} maps${insight.alone ? ", by weights alone" : ""}`, [
      !insight.aim && chart("barChart", "Loss under each bucket's weights", bars),
      borrowed.map((borrowing) => borrowedText(borrowing, insight.aim?.want)),
    ]);
  });
  const lead = "Each bucket's tuned weights and rule, tried on the other buckets' test maps.";
  return sectionOfCards("Do the buckets pay?", lead, cards);
}

function borrowedText({ from, extra, aim }: Evidence["borrowed"][number], want?: string): string {
  const change = aim
    ? `With ${from}'s weights, ${want} goes from ${amount(aim.own)} to ${amount(aim.borrowed)}`
    : `With ${from}'s weights, the loss changes by ${points(extra.mean)} points (${span(extra)})`;
  const lead = aim?.lead ?? leadBy(extra);
  if (lead > 0) return `${change}, so a bucket of its own pays.`;
  return lead < 0 ? `${change}, so ${from}'s would serve better.` : `${change}, which is no clear difference.`;
}
