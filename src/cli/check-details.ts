import { digest } from "../base/digest.ts";
import { amount, percent, plural, span } from "../base/wording.ts";
import { MAP_PREFIX } from "../core/survey/facts.ts";
import type { Checked } from "../inspect/check.ts";
import type { BotTrial } from "../inspect/try-bot.ts";
import { isEmptyShape } from "../report/batch.ts";
import { brokenLabel } from "../report/broken.ts";
import type { CheckOutcome } from "../report/check-brief.ts";
import { blameRows, EASING_HEAD, easingCells, regenerationText, roleRows, rungsOf } from "../report/ladder.ts";
import { lossName } from "../report/wording.ts";
import type { Blame } from "../result/evidence.ts";
import type { Address } from "../sources/batch.ts";
import type { Estimate } from "../stats/intervals.ts";
import { type Study, sizeText } from "../study/study.ts";
import { lossIsShare } from "../tables/loss.ts";
import { paragraph } from "./output.ts";
import { ladderTable, listBlock } from "./summary.ts";
import { table } from "./table.ts";

/** Every figure of `check`, in blocks. */
export function checkDetails(
  { buckets, problems, bot }: CheckOutcome,
  study: Study,
  draw: (address: Address) => string,
): string[] {
  const blocks = buckets.flatMap((bucket) => [
    heading(bucket, study) + (bucket.maps > 0 ? `\n${figuresOf(bucket, study)}` : ""),
    ...ladderBlocks(bucket, study),
    ...bucket.findings.map(({ what, address }) => paragraph(what) + (address ? `\n    ${draw(address)}` : "")),
    bucket.worst.length > 0
      ? [
          "  The worst maps",
          ...bucket.worst.map(({ why, address }) => `    ${draw(address)}\n${paragraph(why.join("; "), "      ")}`),
        ].join("\n")
      : "",
  ]);
  return [...blocks, listBlock("Unusable maps", problems), bot && bot.levels.length > 0 ? botBlock(bot) : ""];
}

const ANSWERS_LISTED = 8;

function botBlock({ levels }: BotTrial): string {
  const names = [...new Set(levels.flatMap(({ answers }) => Object.keys(answers)))].slice(0, ANSWERS_LISTED);
  const rows = levels.map(({ level, answers }) => [level, ...names.map((name) => amount(answers[name]))]);
  return `The bot, on ${plural(levels.length, "level")}\n${table(["", ...names], rows, "  ")}`;
}

function heading({ name, source, maps, unusable }: Checked, study: Study): string {
  const size = sizeText(
    study,
    study.buckets.findIndex((bucket) => bucket.name === name),
  );
  const amount =
    maps === 0 ? "no maps of this size" : plural(maps, "map") + (unusable > 0 ? `, ${unusable} unusable` : "");
  return `${study.sources.length > 1 ? `${source}, ` : ""}${name} (${size}): ${amount}`;
}

function ladderBlocks({ ladder, blame, regeneration, secondsPerMap, goals, roles }: Checked, study: Study): string[] {
  if (!ladder || !blame) return [];
  const rungs = rungsOf(
    {
      today: ladder.today,
      weights: ladder.weightsAlone,
      enforced: ladder.enforced,
      regenerated: regeneration?.loss,
    },
    study,
  );
  const empty = roleRows(roles);
  const columns: [string, Blame][] = [["as it is", blame.preset]];
  if (blame.enforced && digest(blame.enforced) !== digest(blame.preset))
    columns.push(["goals enforced", blame.enforced]);
  return [
    rungs.length > 1 && ladderTable(lossName(lossIsShare(study.goals)), rungs),
    regeneration && paragraph(regenerationText(regeneration, secondsPerMap).join(" ")),
    table(...blameRows(columns), "  "),
    table(
      ["Goal", ...EASING_HEAD],
      goals.map((own) => [own.goal, ...easingCells(own)]),
      "  ",
    ),
    empty && table(...empty, "  "),
  ].filter((block) => typeof block === "string");
}

function figuresOf(bucket: Checked, { goals }: Study): string {
  const rate = (label: string, estimate: Estimate | null) => [
    label,
    ...(estimate ? [percent(estimate.mean), span(estimate)] : ["-", ""]),
  ];
  const mean = (label: string, estimate: Estimate | null) => [
    label,
    ...(estimate ? [amount(estimate.mean), `${amount(estimate.low)} to ${amount(estimate.high)}`] : ["-", ""]),
  ];
  const rows = [
    rate(goals.length > 0 ? lossName(lossIsShare(goals)) : "Bad maps", bucket.bad),
    ...bucket.broken.flatMap(({ what, rate: own }) =>
      what === "no final room" ? [] : [rate(`  ${brokenLabel(what)}`, own)],
    ),
    ...bucket.goals.map(({ goal, missed }) => rate(`  misses ${goal}`, missed)),
    ...(bucket.noFinalRoom?.mean ? [rate("Maps with no final room", bucket.noFinalRoom)] : []),
    ...bucket.skipped.flatMap(({ condition, rate: own }) =>
      own?.mean ? [rate(`No room left meets the rule's ${condition}`, own)] : [],
    ),
    ...(bucket.objective ? [mean(`Objective ${bucket.objective.want}`, bucket.objective.figure)] : []),
    ...bucket.targets.map(({ want, figure, verdict }) => mean(`Target ${want}: ${verdict}`, figure)),
    mean("Mean depth of the final room", bucket.meanDepth),
    rate("Final room is a dead end", bucket.leafShare),
    rate("Final room too close to the start", bucket.tooClose),
    rate("Maps with unreachable rooms", bucket.unreachable),
    rate(`Maps with door faults (${plural(bucket.unsoundDoorways, "unsound doorway")})`, bucket.doorFaults),
    ...Object.entries(bucket.dungeon).flatMap(([fact, figure]) =>
      isEmptyShape(fact, figure?.mean) ? [] : [mean(`A map's ${fact.replace(MAP_PREFIX, "value ")}`, figure)],
    ),
  ];
  const columns = bucket.maps > 1 ? 3 : 2;
  return table(
    ["", "figure", "95% interval"].slice(0, columns),
    rows.map((row) => row.slice(0, columns)),
    "  ",
  );
}
