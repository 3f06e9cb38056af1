import { type AboutMaps, about, bracketed } from "../../advice/which-maps.ts";
import { targetsMet } from "../../aims/target.ts";
import { groupBy } from "../../base/collections.ts";
import { amount, wholePercent } from "../../base/wording.ts";
import type { Conflict, TargetResult } from "../../result/result.ts";
import { type Study, searchesSettings } from "../../study/study.ts";
import { type Blocks, card, sectionOfCards, tableOf } from "../blocks.ts";
import { verdictWords } from "../labels.ts";
import { MOST_NAMED, manyBucketsText } from "../summary-parts.ts";
import type { FinishedRun, ShownBucket } from "./finished-run.ts";
import { settingName } from "./setting-effects.ts";

const MORE_MAPS = {
  unclear: "it takes more maps to tell. With a larger --budget the run goes on, and aims more exactly.",
  missed: "the search did not get there. With a larger --budget the run goes on.",
};

export function targetsSection({ buckets }: FinishedRun): Blocks {
  const cards = buckets.map(({ title, targets }) => targets && card(title, targetsTable(targets)));
  const lead =
    "Measured on the levels that players would get of the test maps, before and after tuning. A target is met, or missed, when its interval lies on one side.";
  return sectionOfCards("Targets", lead, cards);
}

const targetsTable = (targets: TargetResult[]) =>
  tableOf(targets, [
    ["Target", ({ want }) => want],
    ["before", ({ baseline }) => amount(baseline)],
    ["after", ({ tuned }) => amount(tuned)],
    ["95% CI", ({ low, high }) => `${amount(low)} to ${amount(high)}`],
    ["", ({ verdict }) => verdict],
  ]);

/** One target's result in each bucket that it is for. */
type InEachBucket = (TargetResult & AboutMaps)[];

const isMet = (results: InEachBucket) => targetsMet(results) === results.length;
const moveText = ({ baseline, tuned }: TargetResult) => `${amount(baseline)} → ${amount(tuned)}`;

const intervalIfUnclear = ({ verdict, low, high }: TargetResult) =>
  verdict === "unclear" && low !== null ? ` (95% confidence interval ${amount(low)} to ${amount(high)})` : "";

function targetSentence(results: InEachBucket): string {
  const [{ want }] = results;
  if (results.length > MOST_NAMED) return manyBucketsText(want, results);
  if (isMet(results))
    return `${want} is met: ${results.map((result) => moveText(result) + bracketed(result.where)).join(", ")}.`;
  const unmet = results
    .filter(({ verdict }) => verdict !== "met")
    .map(
      (result) =>
        `${verdictWords(result.verdict)}${bracketed(result.where)}: ${moveText(result)}${intervalIfUnclear(result)}`,
    );
  return `${want} is ${unmet.join(", and ")}.`;
}

/** Each target's results in all its buckets. */
export function byTarget(buckets: ShownBucket[]): InEachBucket[] {
  const all = buckets.flatMap(({ where, targets = [] }) => targets.map((target) => ({ ...target, where })));
  return groupBy(all, ({ want }) => want);
}

/** A sentence for each target, with those that are met last. */
export const targetSentences = (buckets: ShownBucket[]): string[] =>
  byTarget(buckets)
    .sort((a, b) => +isMet(a) - +isMet(b))
    .map(targetSentence);

/** Why the targets are not all met, and what might meet them. Those that share a reason share a sentence. */
export function conflictSentences(buckets: ShownBucket[], study: Study): string[] {
  const reasons = buckets.flatMap((bucket) =>
    (bucket.targets ?? []).flatMap((result, at) => {
      const why = whyUnmet(result, bucket.conflicts?.[at], bucket, study);
      return why ? { want: result.want, where: bucket.where, why } : [];
    }),
  );
  const hasOneTarget = byTarget(buckets).length === 1;
  return groupBy(reasons, ({ why }) => why).map((alike) => {
    const [wants, sizes] = (["want", "where"] as const).map((key) => [...new Set(alike.map((reason) => reason[key]))]);
    const names = wants.length > MOST_NAMED ? `${wants.length} of the targets` : wants.join(" and ");
    const where = sizes.length < buckets.length ? sizes.join(", ") : "";
    return hasOneTarget ? about(where, alike[0].why) : `For ${names}${bracketed(where)}: ${alike[0].why}`;
  });
}

function whyUnmet(
  { want, tuned, verdict }: TargetResult,
  conflict: Conflict | undefined,
  { front = [], atEdge = [] }: ShownBucket,
  study: Study,
): string | undefined {
  if (verdict === "met") return undefined;
  const { reach = tuned, reachable, against = [], ignoresRoom } = conflict ?? {};
  if (against.length > 0)
    return `it conflicts with ${against.join(" and ")}. By itself it can go to about ${amount(reach)}.`;
  const point = front.find((other) => other.targets.some((target) => target.want === want && target.verdict === "met"));
  if (point) return `the settings ${point.name} meet it, at a drift of ${wholePercent(point.drift)}.`;
  if (reach !== tuned)
    return `${reachable ? "by itself it can go to about" : "it is out of reach: by itself it goes only to about"} ${amount(reach)}.`;
  if (verdict === "unclear" && study.sources.every(({ kind }) => kind === "files"))
    return "it takes more maps to tell than the files hold.";
  if (verdict === "unclear" || !conflict) return MORE_MAPS[verdict];
  if (ignoresRoom && !searchesSettings(study))
    return "the choice of room does not move it. Search a setting of the generator that does.";
  const edges = atEdge.map((edge) => settingName(edge, atEdge)).join(", ");
  return `nothing that was tried comes clearly nearer.${edges && ` It may help to widen the range of ${edges}.`}`;
}
