import type { Advice } from "../advice/advice.ts";
import { targetsMet } from "../aims/target.ts";
import type { Nothing } from "../base/collections.ts";
import { groupBy, present } from "../base/collections.ts";
import { amount, percent, points } from "../base/wording.ts";
import { FLOOR_SETTING } from "../core/preset/requests.ts";
import type { TargetResult } from "../result/result.ts";
import { scaleOf } from "../sources/setting-kinds.ts";
import type { Source } from "../sources/source.ts";
import type { Estimate } from "../stats/intervals.ts";
import { type Study, searchesCounts, sizeText } from "../study/study.ts";
import type { TableBlock } from "./blocks.ts";

// The shape of a summary, and the sentences that a run's summary and a check's share.

export interface Summary {
  run?: string;
  title: string;
  parts: SummaryPart[];
}

export interface SummaryPart {
  /** Empty for the notices, which come before all else. */
  heading: string;
  table?: TableBlock | Nothing;
  /** A table is cut to a few rows, unless it is whole. Its rows then do not count toward the 30 lines. */
  isTableWhole?: boolean;
  /** The most important first, since a summary that is too long drops the last. */
  items: Advice[];
  /** A summary is cut to 30 lines. So many items survive any cut. */
  alwaysShown: number;
  /** The items past so many appear only with `--details`. */
  mostShown?: number;
  /** So many of the first items are never shortened, and count toward the 30 lines only with their first few. */
  wholeItems?: number;
}

export const itemsOf = (texts: (string | Nothing)[]): Advice[] => present(texts).map((text) => ({ text }));

/** The targets and the objective, of which none is ever cut, and then the `reasons` why some are not met. */
export function aimsPart(aims: (string | Nothing)[], reasons: string[] = []): SummaryPart {
  const wholeItems = present(aims).length;
  const items = itemsOf([...aims, ...reasons]);
  return { heading: "What you aimed for", items, wholeItems, alwaysShown: Math.min(items.length, wholeItems + 1) };
}

/** A sentence names at most so many buckets or targets, and counts them if there are more. */
export const MOST_NAMED = 3;

export function manyBucketsText(want: string, results: Pick<TargetResult, "verdict" | "tuned">[]): string {
  const figures = results.flatMap(({ tuned }) => tuned ?? []);
  const range = figures.length > 0 ? `, at ${amount(Math.min(...figures))} to ${amount(Math.max(...figures))}` : "";
  return `${want} is met in ${targetsMet(results)} of ${results.length} buckets${range}.`;
}

export function advicePart(items: Advice[]): SummaryPart {
  return { heading: "What would help most", items, alwaysShown: 2, mostShown: 2 };
}

const FEWEST_MAPS = 10;

/** Leaves out the buckets without maps, and those with so few that they tell nothing beside the others. */
export function worthShowing<Bucket>(buckets: Bucket[], mapsIn: (bucket: Bucket) => number): Bucket[] {
  const most = Math.max(1, ...buckets.map(mapsIn));
  return buckets.filter((bucket) => mapsIn(bucket) >= Math.min(FEWEST_MAPS, most / 5));
}

export const withMargin = ({ mean, low, high }: Estimate): string => `${percent(mean)} ±${points((high - low) / 2)}`;

export const badMapMeaning = (lossIsShare: boolean, regenerates: boolean): string =>
  lossIsShare
    ? `A bad map is broken or misses a goal${regenerates ? ", so the game regenerates it" : ""}.`
    : "A map's loss is the cost of the goals that it misses, or all of it if its level is broken.";

/** "small (under 30 rooms)" */
export const bucketTitle = (study: Pick<Study, "buckets">, index: number): string =>
  `${study.buckets[index].name} (${sizeText(study, index)})`;

/** Which of a study's settings are searched and which are fixed, a sentence or two for each source that has any. */
export function searchedSentences(study: Study): string[] {
  const { sources, countRanges = {} } = study;
  const counts = searchesCounts(study) ? [`Counts searched: ${rangesTexts(countRanges).join(", ")}.`] : [];
  const ofSources = sources.flatMap(({ name, ranges, settings }) => {
    const searched = rangesTexts(ranges);
    const own = Object.entries(settings).filter(([setting]) => study.floor === undefined || setting !== FLOOR_SETTING);
    const fixed = own.map(
      ([setting, value]) => `${setting} ${JSON.stringify(value).replace(/^(.{60}).{4,}$/s, "$1...")}`,
    );
    if (searched.length + fixed.length === 0) return [];
    return { name, text: `${searched.join(", ") || "none"}.${fixed.length > 0 ? ` Fixed: ${fixed.join(", ")}.` : ""}` };
  });
  const sentences = groupBy(ofSources, ({ text }) => text).map(
    (alike) =>
      `Settings searched${sources.length > 1 ? ` of ${alike.map(({ name }) => name).join(", ")}` : ""}: ${alike[0].text}`,
  );
  return [...sentences, ...counts];
}

const rangesTexts = (ranges: Source["ranges"]) =>
  Object.entries(ranges).map(([name, domain]) => `${name} (${scaleOf(domain).text})`);

/** A range of counts looks as if each level drew from it, so one that nothing searches is pointed out. */
export function unsearchedCountsText(study: Study): string | Nothing {
  const { things = {}, countRanges } = study;
  if (!countRanges || searchesCounts(study)) return undefined;
  const counts = Object.keys(countRanges).map((kind) => `${kind} ${JSON.stringify(things[kind].count)}`);
  return `A range of counts is searched only for a target or an objective on a bot's answers, so every level gets ${counts.join(", ")}.`;
}
