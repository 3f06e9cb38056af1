import { targetsMet } from "../aims/target.ts";
import { amount, amountSpan, percent, plural, points, span, wholePercent } from "../base/wording.ts";
import { settingsText } from "../level/settings.ts";
import { changeOf } from "../measure/drift.ts";
import type { ShapeFigures } from "../result/evidence.ts";
import type { BucketResult, Conflict, Effect, FrontPoint, RunResult, TargetResult } from "../result/result.ts";
import { USUAL_DRIFT } from "../study/study.ts";
import { commandLine, dbOption } from "./commands.ts";
import type { Rows } from "./ladder.ts";
import { lossName } from "./wording.ts";

// Targets, drift and the front, worded once for the terminal and the report.

function change(before: number, after: number): string {
  const share = changeOf(before, after);
  return `${share <= -0.005 ? "-" : "+"}${wholePercent(Math.abs(share))}`;
}

export const targetRows = (targets: TargetResult[]): Rows => [
  ["Target", "before", "after", "95% interval", ""],
  targets.map(({ want, baseline, tuned, low, high, verdict }) => [
    want,
    amount(baseline),
    amount(tuned),
    `${amount(low)} to ${amount(high)}`,
    verdict,
  ]),
];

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
    const point = front.find(({ targets }) => targets.some((own) => own.want === want && own.verdict === "met"));
    if (point)
      return `${want} is met by the settings ${point.name}, at a drift of ${wholePercent(point.drift)}, and not by the preset.`;
    return underToday
      ? `Under today's settings, ${want} goes only as far as ${amount(reach)}. No others within the drift were measured for it.`
      : `${want} is out of reach: on levels that meet the goals, it goes only as far as ${amount(reach)}.`;
  });
}

/** A change in a fact of the whole map from which it is shown, in a study that searches no settings. */
export const NOTICEABLE = 0.1;

export const movesNoticeably = (before: number, after: number | null): boolean =>
  after !== null && Math.abs(changeOf(before, after)) >= NOTICEABLE;

/** Graphs have no areas, and many maps no special rooms. */
export const isEmptyShape = (fact: string, mean: number | undefined): boolean =>
  !mean && ["meanArea", "areaSpread", "specials"].includes(fact);

/** Undefined where there is nothing to tell. */
export function dungeonRows({ dungeon, front, regeneration }: BucketResult): Rows | undefined {
  if (!front && !dungeon.some(({ before, kept }) => regeneration && movesNoticeably(before, kept))) return undefined;
  const shown = dungeon.filter(({ fact, before, after }) => !isEmptyShape(fact, before || after));
  const moved = (before: number, after: number | null) =>
    after === null ? ["-", ""] : [amount(after), change(before, after)];
  return [
    [
      "The dungeon",
      "before",
      ...(front ? ["new settings", ""] : []),
      ...(regeneration ? ["what players get", ""] : []),
    ],
    shown.map(({ fact, before, after, kept }) => [
      fact,
      amount(before),
      ...(front ? moved(before, after) : []),
      ...(regeneration ? moved(before, kept) : []),
    ]),
  ];
}

export function edgeSentence({ atEdge = [] }: BucketResult): string | undefined {
  const several = atEdge.some(({ source }) => source !== atEdge[0].source);
  const list = atEdge.map(({ source, setting, value }) => `${several ? `${source}: ` : ""}${setting} ${value}`);
  return list.length > 0 ? `At an end of its range: ${list.join(", ")}. A wider range may gain more.` : undefined;
}

/** What to say before all else, where a preset's settings make another dungeon than today's. */
export function driftWarnings({ buckets }: RunResult): string[] {
  return buckets.flatMap(({ name, front }) => {
    const point = front?.find(({ inPreset }) => inPreset);
    // The usual limit is kept on training maps, so test maps may show a little more.
    if (!point || point.drift <= 1.1 * USUAL_DRIFT) return [];
    const moved = point.dungeon.filter(({ before, after }) => Math.abs(changeOf(before, after)) > USUAL_DRIFT);
    const list = moved.map(
      ({ fact, before, after }) => `${fact} ${amount(before)} → ${amount(after)} (${change(before, after)})`,
    );
    return `The tuned settings change the dungeon, in ${name} maps: ${list.join(", ") || `a drift of ${wholePercent(point.drift)}`}.`;
  });
}

export const pointName = ({ name, inPreset }: FrontPoint): string => `${name}${inPreset ? " (preset)" : ""}`;

export function frontRows(front: FrontPoint[], lossIsShare: boolean): Rows {
  const aims = front[0].targets.length > 0;
  const mostMoved = ({ dungeon, drift }: FrontPoint) => {
    const remoteness = ({ before, after }: ShapeFigures) => Math.abs(Math.abs(changeOf(before, after)) - drift);
    const [{ fact, before, after }] = dungeon.toSorted((a, b) => remoteness(a) - remoteness(b));
    return drift === 0 ? "" : `${fact} ${change(before, after)}`;
  };
  return [
    [
      "Other settings",
      "dungeon changes by",
      ...(front[0].objective ? ["objective"] : []),
      lossName(lossIsShare).toLowerCase(),
      ...(aims ? ["targets met"] : []),
      "moves most",
      "settings",
    ],
    front.map((point) => [
      pointName(point),
      wholePercent(point.drift),
      ...(front[0].objective ? [amount(point.objective?.tuned)] : []),
      percent(point.loss.mean),
      ...(aims ? [`${targetsMet(point.targets)} of ${point.targets.length}`] : []),
      mostMoved(point),
      point.drift === 0 && point === front[0] ? "today's" : settingsText(point.settings),
    ]),
  ];
}

export const settingName = ({ source, setting }: Effect, all: Effect[]): string =>
  all.some((other) => other.source !== source) ? `${source}: ${setting}` : setting;

/** A row for each setting that has moved. */
export function effectRows({ effects, objective }: BucketResult): Rows | undefined {
  const rows = effects
    ?.filter(({ effect, holds }) => effect || holds)
    .sort((a, b) => ((b.inObjective ?? b.effect)?.mean ?? 1) - ((a.inObjective ?? a.effect)?.mean ?? 1))
    .map((own) => [
      settingName(own, effects),
      own.today === null ? "default" : JSON.stringify(own.today),
      JSON.stringify(own.value),
      ...(objective
        ? [own.inObjective ? `${amount(own.inObjective.mean)} (${amountSpan(own.inObjective)})` : "-"]
        : []),
      own.effect ? `${points(own.effect.mean)} (${span(own.effect)})` : "-",
      own.holds ? `if it is put back, ${own.holds}` : "",
    ]);
  return (
    rows && [
      [
        "Setting",
        "today",
        "tuned",
        ...(objective ? ["gain in the objective", "points of bad maps saved"] : ["points of bad maps saved"]),
        "",
      ],
      rows,
    ]
  );
}

/** What became of the other settings: those that stay, those that lost, and those that failed. */
export function settingsSentences({ effects = [], lost = [], failures }: BucketResult): string[] {
  const stay = effects.filter(({ effect, holds }) => !effect && !holds).map((own) => settingName(own, effects));
  const failed = failures?.examples.map(({ settings, error }) => `With ${settingsText(settings)}: ${error}`);
  return [
    ...(stay.length > 0
      ? [`These stay as today, as moving them within the drift gained nothing clear: ${stay.join(", ")}.`]
      : []),
    ...lost.map(
      ({ settings, why }) => `Also tried: ${settingsText(settings)}. They are not in the preset, since ${why}.`,
    ),
    ...(failures
      ? [
          `${failures.examples.some(({ error }) => error.startsWith("the bot")) ? "The generator or the bot" : "The generator"} failed under ${plural(failures.count, "choice")} of settings, whose maps counted as bad.`,
        ]
      : []),
    ...(failed ?? []),
  ];
}

export const exportCommand = ({ run }: RunResult, points: FrontPoint[], db: string): string =>
  commandLine([
    "export",
    run,
    "--point",
    points.map(({ name }) => name).join(","),
    "--out",
    "preset.json",
    ...dbOption(db),
  ]);
