import { count, percent, plural, points, span } from "../base/wording.ts";
import { parseCondition } from "../core/preset/condition.ts";
import { type Content, markup } from "../draw/markup.ts";
import { ROLES_FILLED } from "../level/goals.ts";
import { settingsText } from "../level/settings.ts";
import type { Evidence, Losses, TestFigures } from "../result/evidence.ts";
import type { BucketResult, Insight, RunResult } from "../result/result.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { pickerLabel } from "../study/pickers.ts";
import { withCost } from "../tables/loss.ts";
import { brokenRows } from "./broken.ts";
import { barChart, COLOUR, distributionChart, sizesChart, sweepChart } from "./charts.ts";
import {
  blameRows,
  bucketTitle,
  goalRows,
  hasBadMaps,
  ladderOf,
  type Rung,
  regenerationText,
  roleRows,
  secondsPerMapIn,
} from "./ladder.ts";
import { examplesSentences } from "./lesson.ts";
import { endingText, objectiveGainText, objectiveHeadline, unplayedText } from "./objective.ts";
import { card, facts, grid, htmlTable, key, paragraph, type Section, subheading } from "./page.ts";
import { lossName, ruleWords, weightsText } from "./wording.ts";

// The sections of a report that rest on a run's stored result alone.

const RUNG_COLOURS = {
  today: COLOUR.before,
  weights: COLOUR.other,
  enforced: COLOUR.after,
  settings: COLOUR.after,
  regenerated: COLOUR.floor,
};

function ladderChart(rungs: Rung[], evidence: Evidence): Content {
  const { baseline, tuned, floor } = evidence.losses;
  const bars = rungs.map(({ kind, label, loss, note }) => ({
    label: note ? `${label}?` : label,
    colour: RUNG_COLOURS[kind],
    loss: kind === "today" ? baseline : kind !== "regenerated" && Math.abs(loss - tuned.mean) < 1e-9 ? tuned : loss,
  }));
  const lower = percent(floor.mean) !== percent(tuned.mean);
  return barChart("Loss under each way to ship", [
    ...bars,
    ...(lower ? [{ label: "Best possible", colour: COLOUR.pale, loss: floor }] : []),
  ]);
}

function lossChart(losses: Losses): Content {
  return barChart("Loss under each way of picking", [
    { label: "farthest", colour: COLOUR.other, loss: losses.farthest },
    { label: "leaf-first", colour: COLOUR.other, loss: losses.leafFirst },
    { label: "before", colour: COLOUR.before, loss: losses.baseline },
    { label: "tuned", colour: COLOUR.after, loss: losses.tuned },
    { label: "best possible", colour: COLOUR.floor, loss: losses.floor },
  ]);
}

const gainText = ({ gain, maps }: TestFigures) =>
  gain &&
  `A gain of ${points(gain.mean)} points (95% interval ${span(gain)}), on ${plural(maps, "map")} that the picker was not tuned on.`;

export function verdictSection(result: RunResult, record: RunRecord): Section {
  const cards = result.buckets.map((bucket, at) => {
    const { evidence, verdict, test, notes, proposed, regeneration, objective } = bucket;
    const title = markup`${bucketTitle(result, bucket)} <span class="badge${verdict === "better" && " better"}">${verdict}</span>`;
    if (!evidence) return false;
    const rungs = ladderOf(bucket, evidence, record.study);
    const steps = [test.baseline ?? 0, test.tuned ?? 0, ...(regeneration ? [regeneration.loss] : [])];
    const headline =
      verdict !== "no evidence" || regeneration
        ? `${lossName(result.lossIsShare)}: ${steps.map(percent).join(" → ")}`
        : "No clear gain";
    const hasGoals = evidence.goals.length > 0 && hasBadMaps(bucket);
    const broken = brokenRows(evidence);
    const met = bucket.targets?.filter((target) => target.verdict === "met");
    return card(title, [
      objective && [
        markup`<p class="headline">${objectiveHeadline(objective)}</p>`,
        paragraph(objectiveGainText(objective)),
      ],
      hasGoals && [
        markup`<p class="headline">${headline}</p>`,
        headline.includes("→") &&
          markup`<p class="quiet">${pickerLabel(record.study)}, then this preset${regeneration && ", then once the game has made the bad ones again"}.</p>`,
        paragraph(gainText(test)),
      ],
      met && markup`<p class="headline">Targets met: ${met.length} of ${bucket.targets?.length}</p>`,
      notes.map(paragraph),
      hasGoals && ladderChart(rungs, evidence),
      hasGoals &&
        rungs.some(({ note }) => note) &&
        markup`<p class="quiet">A question mark stands for a gain that is not clear, and so not in the preset.</p>`,
      regeneration && paragraph(regenerationText(regeneration, secondsPerMapIn(record, at)).join(" ")),
      broken && htmlTable(...broken),
      facts([
        ["Weights", weightsText(bucket.weights, result.preset.terms)],
        ["Rule", ruleWords(bucket.rule)],
        ["Settings", settingsText(bucket.settings)],
        [
          "Also tried",
          weightsText(proposed.weights) !== weightsText(bucket.weights) &&
            `${weightsText(proposed.weights)}, with no clear gain`,
        ],
      ]),
    ]);
  });
  const bySource = result.buckets.flatMap((bucket) => {
    const sources = bucket.evidence?.sources ?? [];
    return sources.length > 1
      ? sources.map(({ name, losses, test }) => card(`${name}, ${bucket.name}`, lossChart(losses), gainText(test)))
      : [];
  });
  const { count: unusable, examples } = result.unusable;
  return {
    title: "Step by step",
    body: [
      record.study.goals.length > 0 &&
        paragraph(
          "Each bar is one step further in using the result. A shorter bar is better, and a dark line is a 95% interval.",
        ),
      result.examples && paragraph(examplesSentences(result.examples).join(" ")),
      grid(cards, true),
      bySource.length > 0 && [subheading("Each source"), grid(bySource)],
      unusable > 0 &&
        markup`<p>Unusable maps, which count as bad: ${count(unusable)}.</p><pre>${examples.join("\n")}</pre>`,
      result.unplayed &&
        markup`<p>${unplayedText(result.unplayed)}</p><pre>${result.unplayed.examples.join("\n")}</pre>`,
      paragraph(endingText(result)),
    ],
  };
}

export function blameSection(result: RunResult): Section {
  const blocks = result.buckets.map((bucket) => {
    const { evidence, regeneration } = bucket;
    if (!evidence) return false;
    const { blame, losses } = evidence;
    const roles = roleRows(evidence.roles);
    const bySize = regeneration && regeneration.sizes.length > 1 && sizesChart(regeneration.sizes);
    return [
      subheading(bucketTitle(result, bucket)),
      grid(
        [
          blame &&
            card(
              "Where the bad maps come from",
              htmlTable(
                ...blameRows([
                  ["before", blame.baseline],
                  ["after", blame.tuned],
                ]),
              ),
            ),
          card("What each goal costs", htmlTable(...goalRows(evidence))),
          roles && card("Which role stays empty", htmlTable(...roles)),
          bySize && card("Maps made again, by room count", bySize),
          card(
            "Against simpler pickers",
            lossChart(losses),
            "The best possible is what is left if every map gets the best room that the rule leaves.",
          ),
        ],
        true,
      ),
    ];
  });
  return { title: "Why maps are bad", body: blocks };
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
      evidence.goals
        .filter(({ goal }) => goal !== ROLES_FILLED)
        .map(({ goal, cost, baseline, tuned, unmet, distribution }) => {
          const chart =
            distribution.shares[0].length > 0
              ? distributionChart(distribution, parseCondition(goal))
              : paragraph("No final room has a finite value.");
          const missed = markup`<p>Missed on ${key(COLOUR.before, percent(baseline))} before, ${key(COLOUR.after, percent(tuned))} after</p>`;
          return card(
            withCost(goal, cost),
            [missed, chart],
            `No room that the rule leaves meets it on ${percent(unmet)} of maps.`,
          );
        }),
    ),
  ]);
  const lead = markup`Each chart shows the share of maps whose final room has each value, ${key(COLOUR.before, "before")} (left bars) and ${key(COLOUR.after, "after tuning")} (right bars). The dashed line is the goal.`;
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
      maps.validation > 0 ? "validation maps" : `all ${plural(maps.train, "map")}, which the weights were tuned on`;
    return [
      subheading(bucketTitle(result, bucket)),
      markup`<p class="quiet">Measured on ${measuredOn}${insight.alone && ", for the weights alone: with the goals enforced, weights cannot change the loss"}. Within ${points(tolerance)} points counts as doing as well.</p>`,
      grid([
        sweepCards(insight, bucket),
        card(
          "What each term adds",
          barChart("Loss as terms are added", rungs),
          "Adding at each step the term that helps most.",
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

export function bucketsSection(result: RunResult): Section | false {
  const cards = tunedBuckets(result)
    .filter(({ evidence }) => evidence.borrowed.length > 0)
    .map(({ bucket, insight, evidence: { borrowed } }) => {
      const bars = [
        { label: "its own", colour: COLOUR.after, loss: borrowed[0].loss - borrowed[0].extra.mean },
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
      return card(`On ${bucket.name} maps${insight.alone ? ", by weights alone" : ""}`, [
        barChart("Loss under each bucket's weights", bars),
        sentences,
      ]);
    });
  const lead = "Each bucket's tuned weights and rule, tried on the other buckets' test maps.";
  return cards.length > 0 && { title: "Do the buckets pay?", body: [paragraph(lead), grid(cards, true)] };
}
