import { count, percent, plural, points, span } from "../base/wording.ts";
import { type Content, markup } from "../draw/markup.ts";
import type { BucketResult, Insight, Losses, RunResult, TestFigures } from "../evaluate/result.ts";
import { parseCondition } from "../level/condition.ts";
import { sizeText } from "../study/study.ts";
import { barChart, COLOUR, distributionChart, sweepChart } from "./charts.ts";
import { card, facts, grid, key, paragraph, type Section, subheading } from "./page.ts";
import { advice, gainSplit, listText, lossName, settingsText, weightsText } from "./wording.ts";

// The sections of a report that rest on a run's stored result alone.

export const bucketTitle = (result: Pick<RunResult, "buckets">, bucket: BucketResult): string =>
  `${bucket.name} (${sizeText(result, result.buckets.indexOf(bucket))})`;

const afterName = ({ verdict }: BucketResult) => (verdict === "better" ? "tuned" : "tuned, unproven");

function lossChart(losses: Losses, bucket: BucketResult): Content {
  return barChart("Loss under each way of picking", [
    { label: "farthest", colour: COLOUR.other, loss: losses.farthest },
    { label: "leaf-first", colour: COLOUR.other, loss: losses.leafFirst },
    { label: "baseline", colour: COLOUR.before, loss: losses.baseline },
    ...(bucket.method === "untuned" ? [] : [{ label: afterName(bucket), colour: COLOUR.after, loss: losses.tuned }]),
    { label: "floor", colour: COLOUR.floor, loss: losses.floor },
  ]);
}

const gainText = ({ gain, maps }: TestFigures) =>
  gain &&
  `A gain of ${points(gain.mean)} points (95% interval ${span(gain)}), on ${plural(maps, "map")}, each picked by weights that were tuned without it.`;

export function verdictSection(result: RunResult): Section {
  const cards = result.buckets.map((bucket) => {
    const { evidence, verdict, test, method, notes, proposed } = bucket;
    const tuned = method !== "untuned" && evidence;
    const what = lossName(result.lossIsShare);
    const headline =
      verdict === "better"
        ? `${what}: ${percent(test.baseline ?? 0)} → ${percent(test.tuned ?? 0)}`
        : "The baseline is kept";
    return card(
      markup`${bucketTitle(result, bucket)} <span class="badge${verdict === "better" && " better"}">${verdict}</span>`,
      [
        markup`<p class="headline">${headline}</p>`,
        tuned && paragraph(gainText(test)),
        notes.map(paragraph),
        evidence && lossChart(evidence.losses, bucket),
        facts([
          ["Weights", weightsText(bucket.weights)],
          ["Rule", listText(bucket.rule)],
          ["Settings", settingsText(bucket.settings)],
          ["Unproven", tuned && verdict !== "better" && weightsText(proposed.weights)],
          ["Gain", tuned && gainSplit(evidence)],
        ]),
        tuned && advice(bucket).map((sentence) => markup`<p class="quiet">${sentence}</p>`),
      ],
    );
  });
  const bySource = result.buckets.flatMap((bucket) => {
    const sources = bucket.evidence?.sources ?? [];
    return sources.length > 1
      ? sources.map(({ name, losses, test }) =>
          card(`${name}, ${bucket.name}`, lossChart(losses, bucket), gainText(test)),
        )
      : [];
  });
  const { count: unusable, examples } = result.unusable;
  const meaning = result.lossIsShare
    ? "A map is bad when its final room misses a goal."
    : "A map's loss is the cost of the goals that its final room misses.";
  return {
    title: "The verdict",
    body: [
      paragraph(
        `${meaning} Shorter bars are better, and the dark line on each is its 95% interval. The floor is what is left if every map gets its best eligible room.`,
      ),
      grid(cards, true),
      bySource.length > 0 && [subheading("Each source"), grid(bySource)],
      unusable > 0 &&
        markup`<p>Unusable maps, which count as bad: ${count(unusable)}.</p><pre>${examples.join("\n")}</pre>`,
    ],
  };
}

const tunedBuckets = ({ buckets }: RunResult) =>
  buckets.flatMap((bucket) =>
    bucket.evidence && bucket.insight ? [{ bucket, evidence: bucket.evidence, insight: bucket.insight }] : [],
  );

const NOTHING_TUNED = paragraph("No bucket had enough maps to be tuned.");

export function goalsSection(result: RunResult): Section {
  const blocks = tunedBuckets(result).map(({ bucket, evidence }) => [
    subheading(bucketTitle(result, bucket)),
    grid(
      evidence.goals.map(({ goal, cost, baseline, tuned, unmet, distribution }) => {
        const chart =
          distribution.shares[0].length > 0
            ? distributionChart(distribution, parseCondition(goal))
            : paragraph("No final room has a finite value.");
        const missed = markup`<p>Missed on ${key(COLOUR.before, percent(baseline))} before, ${key(COLOUR.after, percent(tuned))} after</p>`;
        return card(
          cost === 1 ? goal : `${goal} (cost ${cost})`,
          [missed, chart],
          `No eligible room meets it on ${percent(unmet)} of maps.`,
        );
      }),
    ),
  ]);
  const lead = markup`Each chart shows the share of maps whose final room has each value, under the ${key(COLOUR.before, "baseline")} (left bars) and ${key(COLOUR.after, "after tuning")} (right bars). The dashed line is the goal.`;
  return { title: "Each goal", body: blocks.length > 0 ? [paragraph(lead), blocks] : NOTHING_TUNED };
}

function sweepCards({ sweeps }: Insight, { proposed }: BucketResult): Content {
  const losses = sweeps.flatMap(({ curve }) => curve.map(({ loss }) => loss));
  return sweeps.map((sweep) => {
    const chosen = proposed.weights[sweep.term];
    const chart = sweepChart(sweep, chosen, [Math.min(...losses), Math.max(...losses) + 0.001]);
    const range =
      sweep.low === sweep.high ? "Its neighbours do worse." : `From ${sweep.low} to ${sweep.high} it does as well.`;
    return card(`${sweep.term}: ${chosen}`, chart, range);
  });
}

export function robustnessSection(result: RunResult): Section {
  const blocks = tunedBuckets(result).map(({ bucket, insight, evidence }) => {
    const { ladder, trainLoss, validationLoss, maps, tolerance } = insight;
    const rungs = ladder.map(({ term, loss }, at) => ({
      label: at === 0 ? "depth alone" : `+ ${term}`,
      colour: at === 0 ? COLOUR.other : COLOUR.after,
      loss,
    }));
    const stages = [
      { label: "training", colour: COLOUR.other, loss: trainLoss },
      ...(maps.validation > 0 ? [{ label: "validation", colour: COLOUR.other, loss: validationLoss }] : []),
      { label: "test", colour: COLOUR.after, loss: evidence.losses.tuned },
    ];
    const measuredOn =
      maps.validation > 0
        ? plural(maps.validation, "validation map")
        : `all ${plural(maps.train, "map")}, which the weights were tuned on`;
    return [
      subheading(bucketTitle(result, bucket)),
      markup`<p class="quiet">Measured on ${measuredOn}. Within ${points(tolerance)} points counts as doing as well.</p>`,
      grid([
        sweepCards(insight, bucket),
        card(
          "What each term adds",
          barChart("Loss as terms are added", rungs),
          "Under the tuned rule, adding at each step the term that helps most.",
        ),
        card(
          "Training against test",
          barChart("Loss on each split", stages),
          "A test loss far above the training loss means that the search fitted its own maps. More maps cure that.",
        ),
      ]),
    ];
  });
  const lead =
    "Each curve moves one weight from 0 to 1 and keeps the others in proportion. The dot is the tuned weight, and the shaded range does equally well: the wider it is, the less the exact number matters.";
  return { title: "Robustness", body: blocks.length > 0 ? [paragraph(lead), blocks] : NOTHING_TUNED };
}

export function bucketsSection(result: RunResult): Section {
  const cards = tunedBuckets(result)
    .filter(({ evidence }) => evidence.borrowed.length > 0)
    .map(({ bucket, evidence: { borrowed, losses } }) => {
      const bars = [
        { label: "its own", colour: COLOUR.after, loss: losses.tuned.mean },
        ...borrowed.map(({ from, loss }) => ({ label: `${from}'s`, colour: COLOUR.other, loss })),
      ];
      const sentences = borrowed.map(({ from, extra }) => {
        const reading =
          extra.low > 0
            ? "so a bucket of its own pays"
            : extra.high < 0
              ? `so ${from}'s would serve better`
              : "which is no clear difference";
        return paragraph(
          `With ${from}'s weights, the loss changes by ${points(extra.mean)} points (${span(extra)}), ${reading}.`,
        );
      });
      return card(`On ${bucket.name} maps`, [barChart("Loss under each bucket's weights", bars), sentences]);
    });
  return {
    title: "Do the buckets pay?",
    body:
      cards.length > 0
        ? [paragraph("Each bucket's tuned weights and rule, tried on the other buckets' test maps."), grid(cards, true)]
        : paragraph("Fewer than two buckets were tuned, so there is nothing to compare."),
  };
}
