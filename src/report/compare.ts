import { movesNoticeably } from "../advice/shape-changes.ts";
import { statisticText } from "../aims/statistic.ts";
import { type TargetFigures, targetText } from "../aims/target.ts";
import { present } from "../base/collections.ts";
import { digest } from "../base/digest.ts";
import { amount, count, percent } from "../base/wording.ts";
import type { Compared } from "../inspect/compare.ts";
import type { ComparedFloor } from "../inspect/compare-floors.ts";
import type { StoredPair } from "../inspect/stored-runs.ts";
import type { Study } from "../study/study.ts";
import { floorsOf, goalTexts } from "../study/study.ts";
import { type Blocks, table, tableOf } from "./blocks.ts";
import {
  amountWithSpan,
  FEW_BAD_MAPS,
  lossNameFor,
  PLAYERS_GET,
  pointsWithSpan,
  rateText,
  reachText,
  verdictWords,
} from "./labels.ts";

/** What `compare` found, with all else that it takes to describe it. */
interface FinishedComparison {
  /** The names of the two runs or presets. */
  first: string;
  second: string;
  /** The study that both were judged by, and the run or the file that it came from. */
  study: Study;
  goalsFrom: string;
  /** What the second run was tuned for, if both are runs and the first one's study judges them. */
  secondStudy?: Study;
  /** The sources that changed between two runs and, if any did, the figures that the runs stored. */
  changed: string[];
  stored?: StoredPair[];
  buckets: Compared[];
}

/** A study's goals, targets and objective, as they are written. */
export const wishesOf = (study: Study): string[] => [
  ...goalTexts(study),
  ...new Set(floorsOf(study).flatMap(({ targets }) => targets.map(targetText))),
  ...(study.objective ? [`${study.objective.direction} ${statisticText(study.objective)}`] : []),
];

const wishesText = (study: Study) => wishesOf(study).join(", ") || "none";

export const judgedByText = ({ goalsFrom, study }: FinishedComparison): string =>
  `under the goals of ${goalsFrom}: ${wishesText(study)}`;

function changedText({ first, second, study: { sources }, changed, stored }: FinishedComparison): string | undefined {
  const what = sources.every(({ kind }) => kind === "files") ? "maps" : "generator";
  return (
    stored &&
    `The ${what} changed between ${first} and ${second}${sources.length > 1 ? ` (${changed.join(", ")})` : ""}. ` +
      `Each stored figure is from its own ${what}, while the comparison plays both presets on today's.`
  );
}

const caveats = ({ second, study, secondStudy }: FinishedComparison) => [
  secondStudy &&
    digest(wishesOf(secondStudy).sort()) !== digest(wishesOf(study).sort()) &&
    `${second} was tuned for other goals (${wishesText(secondStudy)}), so naming it first may give another winner.`,
  study.sources.some(({ kind }) => kind === "files") &&
    "Files hold no fresh maps. Where the run set test maps aside, only those are used; elsewhere all are, which flatters a preset that was tuned on them.",
];

/** The sentences that go with JSON and CSV. */
export const comparisonNotes = (comparison: FinishedComparison): string[] =>
  present([changedText(comparison), ...caveats(comparison)]);

export function describeComparison(comparison: FinishedComparison): Blocks {
  const { study, stored, buckets } = comparison;
  return [
    changedText(comparison),
    stored?.map((pair) => storedTable(pair, comparison)),
    study.floors ? floorsTable(buckets as ComparedFloor[], comparison) : bucketTables(comparison),
    caveats(comparison),
  ];
}

/** A row for each aim of each floor. Bad maps have one where there is no aim, or where they decide. */
function floorsTable(floors: ComparedFloor[], names: FinishedComparison): Blocks {
  const rows = floors.flatMap((compared) => {
    const { floor, reach, targets, objective, first, second, decidedBy } = compared;
    const aims = [
      ...targets.map((target) => [target.want, amount(target.first.figure?.mean), amount(target.second.figure?.mean)]),
      ...(objective ? [[objective.want, amount(objective.first), amount(objective.second)]] : []),
    ];
    if (aims.length === 0 || decidedBy === "loss")
      aims.push([FEW_BAD_MAPS, rateText(first?.mean), rateText(second?.mean)]);
    const ofFloor = [`${reachText(reach.first)}, ${reachText(reach.second)}`, winnerText(compared, names)];
    return aims.map((cells, at) => (at === 0 ? [String(floor), ...cells, ...ofFloor] : ["", ...cells, "", ""]));
  });
  return [
    `${count(floors[0].maps)} fresh levels of each floor under each preset, judged by ${names.goalsFrom}`,
    table(["floor", "wanted", names.first, names.second, "reached by", "verdict"], rows),
  ];
}

function bucketTables(comparison: FinishedComparison): Blocks {
  const { study, buckets } = comparison;
  return [
    buckets.map((bucket) => aimTables(bucket, comparison)),
    `${lossNameFor(study.goals)} on the same maps, ${judgedByText(comparison)}`,
    tableOf(buckets, [
      ["bucket", ({ name }) => name],
      ["maps", ({ maps }) => count(maps)],
      [comparison.first, ({ first }) => rateText(first?.mean)],
      [comparison.second, ({ second }) => rateText(second?.mean)],
      ["gain (95% CI)", ({ gain }) => (gain ? pointsWithSpan(gain) : "")],
      ["verdict", (bucket) => verdictText(bucket, comparison)],
    ]),
    buckets.map((bucket) => dungeonTable(bucket, comparison)),
  ];
}

const winnerText = ({ verdict }: Compared, names: FinishedComparison) =>
  verdict.replace(/^first|^second/, (which) => names[which as "first" | "second"]);

function verdictText(compared: Compared, names: FinishedComparison): string {
  const { decidedBy = "loss" } = compared;
  return winnerText(compared, names) + (decidedBy === "loss" ? "" : `, by the ${decidedBy}`);
}

function storedTable({ name, first, second }: StoredPair, comparison: FinishedComparison): Blocks {
  const rows = (of: "targets" | "dungeon") =>
    [...new Set([first, second].flatMap((figures) => Object.keys(figures[of])))]
      .filter((key) => first[of][key] || second[of][key] || of === "targets")
      .map((key) => [key, amount(first[of][key]), amount(second[of][key])]);
  const lossRow = [lossNameFor(comparison.study.goals), percent(first.bad), percent(second.bad)];
  return table(
    [`As stored, ${name}`, comparison.first, comparison.second],
    [lossRow, ...rows("targets"), ...rows("dungeon")],
  );
}

function aimTables({ name, objective, targets }: Compared, names: FinishedComparison): Blocks {
  const targetCell = ({ figure, verdict }: TargetFigures) =>
    `${figure ? amountWithSpan(figure) : "-"}, ${verdictWords(verdict)}`;
  return [
    targets.length > 0 &&
      table(
        [`Target, ${name}`, names.first, names.second],
        targets.map(({ want, first, second }) => [want, targetCell(first), targetCell(second)]),
      ),
    objective &&
      table(
        [`Objective, ${name}`, names.first, names.second, "gain (95% CI)"],
        [[objective.want, amount(objective.first), amount(objective.second), amountWithSpan(objective.gain)]],
      ),
  ];
}

function dungeonTable({ name, dungeon }: Compared, names: FinishedComparison): Blocks {
  const differs = dungeon.some(
    ({ first, second, firstKept, secondKept }) =>
      first !== second || movesNoticeably(first, firstKept) || movesNoticeably(second, secondKept),
  );
  return (
    differs &&
    table(
      [`The dungeon, ${name}`, names.first, PLAYERS_GET, names.second, PLAYERS_GET],
      dungeon.map((row) => [row.fact, ...[row.first, row.firstKept, row.second, row.secondKept].map(amount)]),
    )
  );
}
