import { commandLine, studyCommand } from "../../advice/commands.ts";
import { findingAdvice } from "../../advice/findings.ts";
import { changeToTell, discardingText, shapeChangesText } from "../../advice/shape-changes.ts";
import { studyEdits } from "../../advice/study-edits.ts";
import { type AboutMaps, bracketed } from "../../advice/which-maps.ts";
import type { Nothing } from "../../base/collections.ts";
import { groupBy, present } from "../../base/collections.ts";
import { formatDuration } from "../../base/units.ts";
import { amount, count, plural } from "../../base/wording.ts";
import { floorRemark } from "../../dungeon/remarks.ts";
import type { FloorFigures } from "../../floors/play-descent.ts";
import type { Checked, HowRead } from "../../inspect/check.ts";
import type { BotTrial } from "../../inspect/try-bot.ts";
import type { Address } from "../../sources/batch.ts";
import { sum } from "../../stats/averages.ts";
import { pickerLabel } from "../../study/pickers.ts";
import { type Study, sizeText } from "../../study/study.ts";
import { lossIsShare } from "../../tables/loss.ts";
import { tableOf } from "../blocks.ts";
import { lossNameFor, PLAYERS_GET, rateText, verdictWords } from "../labels.ts";
import { costSentences, shortTime } from "../regeneration.ts";
import {
  advicePart,
  aimsPart,
  badMapMeaning,
  itemsOf,
  MOST_NAMED,
  manyBucketsText,
  type Summary,
  type SummaryPart,
  searchedSentences,
  unsearchedCountsText,
  withMargin,
  worthShowing,
} from "../summary-parts.ts";
import { checkedFloorsPart } from "./floors.ts";
import { hasManySources } from "./many-sources.ts";
import { thingsPart } from "./things.ts";

/** What `check` found, with all else that it takes to describe it. */
export interface FinishedCheck extends HowRead {
  /** With floors, this is the one that is explained, and `floors` are the figures of all. */
  study: Study;
  floors?: FloorFigures[];
  buckets: Checked[];
  /** For each of the study's buckets, over all sources. */
  targets: Checked["targets"][];
  problems: string[];
  bot?: BotTrial;
  /** The name of what the rooms were picked with. */
  preset: string;
  /** Whether that came from `--preset`, and not from the study. */
  hasGivenPreset: boolean;
  /** The command that draws a map. */
  draw(address: Address): string;
}

type ShownBucket = Checked & AboutMaps;

export const bucketIndexOf = ({ name }: Checked, study: Study): number =>
  study.buckets.findIndex((bucket) => bucket.name === name);

export function checkSummary(check: FinishedCheck): Summary {
  const { study, floors, bot, draw } = check;
  const buckets = shownBuckets(check);
  const regenerates = buckets.some(({ regeneration }) => regeneration);
  // With many sources, the details have each one's figures in a table.
  const few = <Item>(items: Item[]) => (hasManySources(study) ? items.slice(0, MOST_NAMED) : items);
  const costs = [...(regenerates ? few(costSentences(buckets)) : []), ...(bot ? [botCostText(bot), ...bot.notes] : [])];
  const changes = buckets.map(({ where, moved, maps, bad }) =>
    discardingText(where, shapeChangesText(moved, changeToTell(maps * (1 - (bad?.mean ?? 0))))),
  );
  const editFigures = buckets.map((bucket) => ({
    ...bucket,
    loss: bucket.ladder?.enforced ?? bucket.bad?.mean ?? 0,
    blame: bucket.blame?.enforced ?? bucket.blame?.preset,
  }));
  const maps = sum(floors?.map(({ begun }) => begun) ?? check.buckets.map((bucket) => bucket.maps));
  const ofFloors = floors ? ` of ${plural(floors.length, "floor")}` : study.floor ? ` of floor ${study.floor}` : "";
  return {
    title: `${plural(maps, "map")}${ofFloors}, picked with ${check.preset}`,
    parts: [
      { heading: "", items: itemsOf(notices(check)), alwaysShown: 2 },
      ...(floors ? [checkedFloorsPart(floors, study)] : []),
      aimsPart([...targetSentences(buckets, check), ...few(objectiveSentences(buckets))]),
      whatTheGameGets(buckets, check, regenerates),
      thingsPart(
        check.buckets.flatMap(({ things = [] }) => things),
        draw,
      ),
      { heading: "What it costs", items: itemsOf(costs), alwaysShown: floors ? 2 : 1 },
      { heading: "What changed in the dungeon", items: few(itemsOf(regenerates ? changes : [])), alwaysShown: 0 },
      { heading: "What is wrong with the maps", items: findingAdvice(buckets, draw), alwaysShown: 1 },
      advicePart(studyEdits(editFigures, study)),
    ],
  };
}

/** The commands to run next. `words` are the arguments that `check` was run with. */
export function nextAfterCheck(check: FinishedCheck, words: string[], withDetails = false): string[] {
  const { study, buckets, hasGivenPreset, draw } = check;
  const [worst] = buckets.flatMap((bucket) => bucket.worst);
  return present([
    worst && !withDetails && draw(worst.address),
    study.file && !hasGivenPreset && studyCommand("tune", study.file),
    !withDetails && commandLine([...words, "--details"]),
  ]);
}

function shownBuckets({ buckets, study }: FinishedCheck): ShownBucket[] {
  const shown = worthShowing(buckets, ({ maps }) => maps);
  const differIn = (key: "name" | "source") => shown.some((bucket) => bucket[key] !== shown[0][key]);
  return shown.map((bucket) => {
    const size = sizeText(study, bucketIndexOf(bucket, study));
    const where = present([differIn("source") && `source ${bucket.source}`, differIn("name") && size]).join(", ");
    return { ...bucket, where };
  });
}

const IGNORED_LISTED = 12;

function notices({
  study,
  buckets,
  problems,
  ignored,
  forBot,
  floorCharacters,
  notes,
}: FinishedCheck): (string | Nothing)[] {
  const unread = forBot ?? ignored;
  const unusable = sum(buckets.map((bucket) => bucket.unusable));
  const listed = unread
    .slice(0, IGNORED_LISTED)
    .map(({ what, on, count }) => `${what.slice(0, 60)} on ${plural(count, on)}`);
  if (unread.length > listed.length) listed.push(`${unread.length - listed.length} more, which --json lists`);
  return [
    problems.length > 0 &&
      `${plural(unusable, "map")} cannot be used, and ${unusable === 1 ? "counts" : "count"} as bad. The first: ${problems[0]}`,
    ...notes,
    floorRemark(floorCharacters),
    listed.length > 0 &&
      `${forBot ? "Your own keys, which are passed on to the bot" : "Ignored"}: ${listed.join("; ")}.`,
    ...searchedSentences(study),
    unsearchedCountsText(study),
  ];
}

function whatTheGameGets(buckets: ShownBucket[], check: FinishedCheck, regenerates: boolean): SummaryPart {
  const { goals } = check.study;
  const meaning =
    goals.length > 0
      ? badMapMeaning(lossIsShare(goals), regenerates)
      : "With no goals, a map is bad if its level is broken, a doorway holds no door, or no room meets the picker's rule.";
  return {
    heading: "What the game gets",
    table: lossTable(buckets, check, regenerates),
    items: itemsOf([meaning]),
    alwaysShown: 1,
  };
}

const objectiveSentences = (buckets: ShownBucket[]) =>
  buckets.map(
    ({ where, objective }) => objective && `${objective.want} is ${amount(objective.figure.mean)}${bracketed(where)}.`,
  );

/** A sentence for each target, with those that are met last. */
function targetSentences(buckets: ShownBucket[], { study, targets }: FinishedCheck): string[] {
  const shown = [...new Set(buckets.map((bucket) => bucketIndexOf(bucket, study)))];
  const results = shown
    .flatMap((at) => targets[at].map((target) => ({ ...target, where: shown.length > 1 ? sizeText(study, at) : "" })))
    .sort((a, b) => +(a.verdict === "met") - +(b.verdict === "met"));
  return groupBy(results, ({ want }) => want).map((inBuckets) => {
    const [{ want }] = inBuckets;
    if (inBuckets.length > MOST_NAMED)
      return manyBucketsText(
        want,
        inBuckets.map(({ figure, verdict }) => ({ verdict, tuned: figure?.mean ?? null })),
      );
    const clauses = inBuckets.map(
      ({ where, figure, verdict }) => `${verdictWords(verdict)}${bracketed(where)}, at ${amount(figure?.mean)}`,
    );
    return `${want} is ${clauses.join(", and ")}.`;
  });
}

function lossTable(buckets: ShownBucket[], check: FinishedCheck, regenerates: boolean) {
  const { study, hasGivenPreset } = check;
  const today = pickerLabel(study).toLowerCase();
  const enforced = "your goals enforced";
  const isToday = !hasGivenPreset && study.namesBaseline;
  const pickedWith = hasGivenPreset ? "this preset" : isToday ? today : enforced;
  const namesPicker = study.goals.length > 0 && (hasGivenPreset || isToday || regenerates);
  const differs = (stage: "today" | "enforced") =>
    buckets.some(({ ladder, bad }) => ladder?.[stage] !== undefined && ladder[stage] !== bad?.mean);
  const sizeOf = (bucket: Checked) =>
    check.buckets.some(({ name, maps }) => maps > 0 && name !== bucket.name)
      ? sizeText(study, bucketIndexOf(bucket, study))
      : "all sizes";
  return tableOf(buckets, [
    [lossNameFor(study.goals), (bucket) => bucket.where || sizeOf(bucket)],
    !isToday && differs("today") && [today, ({ ladder }) => rateText(ladder?.today)],
    [namesPicker ? pickedWith : "as they are", ({ bad }) => (bad ? withMargin(bad) : "-")],
    differs("enforced") && [enforced, ({ ladder }) => rateText(ladder?.enforced)],
    regenerates && [PLAYERS_GET, ({ regeneration }) => rateText(regeneration?.loss)],
  ]);
}

function botCostText({ levels, secondsPerPlay, run }: BotTrial): string {
  if (levels.length === 0) return "The bot was not tried, since no map gave a level that a game would keep.";
  const cost =
    run &&
    ` A run plays about ${count(run.plays)} levels, which takes the bot ${formatDuration(run.seconds)} with all workers.`;
  return `A play takes ${shortTime(secondsPerPlay)}.${cost ?? ""}`;
}
