import { type AboutMaps, bracketed } from "../../advice/which-maps.ts";
import { targetsMet } from "../../aims/target.ts";
import { amount, count, wholePercent } from "../../base/wording.ts";
import type { Conflict, FrontPoint, TargetResult } from "../../result/result.ts";
import { type Blocks, card, pageOnly, sectionOfCards, tableOf } from "../blocks.ts";
import { verdictWords } from "../labels.ts";
import type { FinishedRun, ShownBucket } from "./finished-run.ts";

export function targetsSection({ buckets }: FinishedRun): Blocks {
  const cards = buckets.map(
    ({ title, targets, conflicts, front }) =>
      targets && card(title, [targetsTable(targets), conflicts && pageOnly(conflictSentences(conflicts, front))]),
  );
  const lead =
    "Measured on the levels that players would get of the test maps, before and after tuning. A target is met, or missed, when its interval lies on one side.";
  return sectionOfCards("Targets", lead, cards);
}

const targetsTable = (targets: TargetResult[]) =>
  tableOf(targets, [
    ["Target", ({ want }) => want],
    ["before", ({ baseline }) => amount(baseline)],
    ["after", ({ tuned }) => amount(tuned)],
    ["95% interval", ({ low, high }) => `${amount(low)} to ${amount(high)}`],
    ["", ({ verdict }) => verdict],
  ]);

/** One target's result in each bucket that it is for. */
type InEachBucket = (TargetResult & AboutMaps)[];

const isMet = (results: InEachBucket) => targetsMet(results) === results.length;
const moveText = ({ baseline, tuned }: TargetResult) => `${amount(baseline)} → ${amount(tuned)}`;

function targetSentence(results: InEachBucket): string {
  const [{ want }] = results;
  if (isMet(results))
    return `${want} is met: ${results.map((result) => moveText(result) + bracketed(result.where)).join(", ")}.`;
  const unmet = results
    .filter(({ verdict }) => verdict !== "met")
    .map((result) => `${verdictWords(result.verdict)}${bracketed(result.where)}: ${moveText(result)}`);
  return `${want} is ${unmet.join(", and ")}.`;
}

/** How many targets are met, and then a sentence for each, with those that are met last. */
export function targetSentences(buckets: ShownBucket[]): string[] {
  const all = buckets.flatMap(({ where, targets = [] }) => targets.map((target) => ({ ...target, where })));
  const targets = [...new Set(all.map(({ want }) => want))].map((want) => all.filter((result) => result.want === want));
  const tally = targets.length > 1 ? [`Targets met: ${count(targets.filter(isMet).length)} of ${targets.length}.`] : [];
  return [...tally, ...targets.sort((a, b) => +isMet(a) - +isMet(b)).map(targetSentence)];
}

export function conflictSentences(conflicts: Conflict[], front: FrontPoint[] = []): string[] {
  const named = conflicts.filter(({ reachable, against }) => !reachable || against.length > 0);
  const alone = ({ want, reach }: Conflict) => `${want} can go as far as ${amount(reach)}`;
  if (conflicts.length === 1 && named.length === 0)
    return [`${alone(conflicts[0])}, but the test maps do not show it met by a preset that is clearly better.`];
  if (named.length === 0)
    return [
      `No two of the targets conflict, but they were not all met at once. Each by itself, on levels that meet the goals: ${conflicts.map(alone).join("; ")}.`,
    ];
  return named.map(({ want, reach, reachable, against, underToday }) => {
    if (reachable)
      return `${want} conflicts with ${against.join(" and ")}; by itself, on levels that meet the goals, it can go as far as ${amount(reach)}.`;
    const point = front.find(({ targets }) =>
      targets.some((target) => target.want === want && target.verdict === "met"),
    );
    if (point)
      return `${want} is met by the settings ${point.name}, at a drift of ${wholePercent(point.drift)}, and not by the preset.`;
    return underToday
      ? `Under today's settings, ${want} goes only as far as ${amount(reach)}. No others within the drift were measured for it.`
      : `${want} is out of reach: on levels that meet the goals, it goes only as far as ${amount(reach)}.`;
  });
}
