import { isEmptyShape } from "../../advice/shape-changes.ts";
import { present } from "../../base/collections.ts";
import { digest } from "../../base/digest.ts";
import { amount, amountSpan, percent, plural, span } from "../../base/wording.ts";
import { MAP_PREFIX } from "../../core/facts/facts.ts";
import type { Checked } from "../../inspect/check.ts";
import type { BotTrial } from "../../inspect/try-bot.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Study } from "../../study/study.ts";
import { blameTable, brokenLabel, EASING_COLUMNS, emptyRolesTable } from "../bad-map-tables.ts";
import { type Blocks, command, group, list, table, tableOf, together } from "../blocks.ts";
import { lossNameFor } from "../labels.ts";
import { regenerationText } from "../regeneration.ts";
import { stagesOfCheck } from "../stages.ts";
import { bucketTitle } from "../summary-parts.ts";
import { hasManySources, sourcesTables, worstOf } from "./many-sources.ts";
import { bucketIndexOf, type FinishedCheck } from "./summary.ts";
import { thingsTable } from "./things.ts";

export function checkDetails(check: FinishedCheck): Blocks {
  const { study, buckets, problems, bot } = check;
  return [
    hasManySources(study) && [
      group("The sources", sourcesTables(buckets, study)),
      "The rest is about the one that fares worst. For another, add --source.",
    ],
    (hasManySources(study) ? [worstOf(buckets)] : buckets).map((bucket) =>
      group(headingOf(bucket, study), bucketDetails(bucket, check)),
    ),
    problems.length > 0 && list("Unusable maps", problems),
    bot && bot.levels.length > 0 && group(`The bot, on ${plural(bot.levels.length, "level")}`, answersTable(bot)),
  ];
}

function headingOf(bucket: Checked, study: Study): string {
  const { source, maps, unusable } = bucket;
  const howMany =
    maps === 0 ? "no maps of this size" : plural(maps, "map") + (unusable > 0 ? `, ${unusable} unusable` : "");
  return `${study.sources.length > 1 ? `${source}, ` : ""}${bucketTitle(study, bucketIndexOf(bucket, study))}: ${howMany}`;
}

function bucketDetails(bucket: Checked, { study, draw }: FinishedCheck): Blocks {
  const { maps, findings, worst } = bucket;
  const worstMaps = worst.map(({ why, address }) => group(draw(address), why.join("; ")));
  return [
    maps > 0 && figuresTable(bucket, study),
    causesOfLoss(bucket, study),
    thingsTable(bucket.things ?? []),
    findings.map(({ what, address }) => together([what, address && command(draw(address))])),
    worst.length > 0 && group("The worst maps", together(worstMaps)),
  ];
}

function causesOfLoss(bucket: Checked, study: Study): Blocks {
  if (!bucket.ladder || !bucket.blame) return [];
  const { preset, enforced } = bucket.blame;
  const differs = enforced && digest(enforced) !== digest(preset);
  return [
    stagesOfCheck(bucket, study),
    regenerationText(bucket),
    blameTable({ "as it is": preset, ...(differs && { "goals enforced": enforced }) }),
    tableOf(bucket.goals, [["Goal", ({ goal }) => goal], ...EASING_COLUMNS]),
    emptyRolesTable(bucket.roles),
  ];
}

function figuresTable(bucket: Checked, { goals }: Study): Blocks {
  const rate = (label: string, figure: Estimate | null) =>
    figure ? [label, percent(figure.mean), span(figure)] : [label, "-", ""];
  const mean = (label: string, figure: Estimate | null) =>
    figure ? [label, amount(figure.mean), amountSpan(figure)] : [label, "-", ""];
  const rows = present([
    rate(lossNameFor(goals), bucket.bad),
    ...bucket.broken.map(
      (broken) => broken.what !== "no final room" && rate(`  ${brokenLabel(broken.what)}`, broken.rate),
    ),
    ...bucket.goals.map(({ goal, missed }) => rate(`  misses ${goal}`, missed)),
    Boolean(bucket.noFinalRoom?.mean) && rate("Maps with no final room", bucket.noFinalRoom),
    ...bucket.skipped
      .filter((skipped) => skipped.rate?.mean)
      .map((skipped) => rate(`No room left meets the rule's ${skipped.condition}`, skipped.rate)),
    bucket.objective && mean(`Objective ${bucket.objective.want}`, bucket.objective.figure),
    ...bucket.targets.map(({ want, figure, verdict }) => mean(`Target ${want}: ${verdict}`, figure)),
    mean("Mean depth of the final room", bucket.meanDepth),
    rate("Final room is a dead end", bucket.leafShare),
    rate("Final room too close to the start", bucket.tooClose),
    rate("Maps with unreachable rooms", bucket.unreachable),
    rate(`Maps with door faults (${plural(bucket.unsoundDoorways, "unsound doorway")})`, bucket.doorFaults),
    ...Object.entries(bucket.dungeon)
      .filter(([fact, figure]) => !isEmptyShape(fact, figure?.mean))
      .map(([fact, figure]) => mean(`A map's ${fact.replace(MAP_PREFIX, "value ")}`, figure)),
  ]);
  return tableOf(rows, [
    ["", ([label]) => label],
    ["figure", ([, figure]) => figure],
    bucket.maps > 1 && ["95% CI", ([, , interval]) => interval],
  ]);
}

const ANSWERS_LISTED = 8;

function answersTable({ levels }: BotTrial): Blocks {
  const names = [...new Set(levels.flatMap(({ answers }) => Object.keys(answers)))].slice(0, ANSWERS_LISTED);
  const rows = levels.map(({ level, answers }) => [level, ...names.map((name) => amount(answers[name]))]);
  return table(["", ...names], rows);
}
