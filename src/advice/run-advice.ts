import { isDeepStrictEqual } from "node:util";
import { senseOf } from "../aims/aims.ts";
import { amount, percent, wholePercent } from "../base/wording.ts";
import { settingsOf } from "../level/settings.ts";
import type { Evidence } from "../result/evidence.ts";
import type { BucketResult, FrontPoint, RunResult } from "../result/result.ts";
import type { Study } from "../study/study.ts";
import { type Advice, mostImportantFirst } from "./advice.ts";
import { exportCommand, studyCommand } from "./commands.ts";
import { LETDOWNS } from "./letdowns.ts";
import { shapeChangesText } from "./shape-changes.ts";
import { type EditFigures, fallText, studyEdits } from "./study-edits.ts";
import { type AboutMaps, bracketed } from "./which-maps.ts";

/** A bucket of a run's result that had test maps. */
export interface TestedBucket extends BucketResult, AboutMaps {
  evidence: Evidence;
}

/** What would help most: other settings, then what holds the objective back, then edits of the study. */
export function runAdvice(buckets: TestedBucket[], result: RunResult, study: Study, db: string): Advice[] {
  const figures = buckets.map((bucket) => editFiguresOf(bucket, study));
  return [
    ...settingsBeyondDrift(buckets, result, study.drift ?? 0, db),
    ...objectiveLimits(buckets),
    ...(study.goals.length > 0 ? studyEdits(figures, study) : []),
  ];
}

function editFiguresOf({ where, test, evidence, dungeon }: TestedBucket, { file, mend }: Study): EditFigures {
  const hasCells = dungeon.some(({ fact, before }) => fact === "meanArea" && before > 0);
  const broken = evidence.broken?.tuned ?? [];
  return {
    ...evidence,
    where,
    maps: test.maps,
    loss: evidence.losses.tuned.mean,
    blame: evidence.blame?.tuned,
    unmended: file && !mend && hasCells ? { broken, check: studyCommand("check", file) } : undefined,
  };
}

export function letdownAdvice(buckets: TestedBucket[]): Advice[] {
  const advice = buckets.flatMap(({ where, evidence: { letdowns = [] } }) =>
    letdowns.map(({ kind, rate }) => {
      const { what, remedy, goal } = LETDOWNS[kind];
      const text = `${what}: ${wholePercent(rate)} of levels${bracketed(where)}. ${remedy}:`;
      return { subject: kind, importance: rate, text, line: goal };
    }),
  );
  return mostImportantFirst(advice);
}

function objectiveLimits(buckets: TestedBucket[]): Advice[] {
  const advice = buckets.flatMap(({ where, objective }) => {
    if (!objective?.heldBack) return [];
    const { want, tuned, heldBack } = objective;
    return heldBack.map(({ by, more }) => ({
      subject: by,
      importance: more,
      text: `Without ${by} to keep to, ${want}${bracketed(where)} would go from ${amount(tuned)} to about ${amount(tuned + senseOf(objective) * more)}.`,
    }));
  });
  return mostImportantFirst(advice);
}

/** Two points of a bucket's front: the preset's, and the nearest beyond the drift, which ranks above it. */
interface BetterPoint {
  bucket: TestedBucket;
  current: FrontPoint;
  better: FrontPoint;
}

function betterPointIn(bucket: TestedBucket, drift: number): BetterPoint | undefined {
  const { front = [] } = bucket;
  const current = front.find(({ inPreset }) => inPreset);
  const better = current && front.find((point) => point.drift > Math.max(current.drift, drift));
  return current && better && { bucket, current, better };
}

function gainText({ bucket: { where, objective }, current, better }: BetterPoint, lossIsShare: boolean): string {
  const unmet = better.targets
    .map((target, at) => ({ ...target, now: current.targets[at] }))
    .filter(({ now }) => now.verdict !== "met");
  const newlyMet = unmet
    .filter(({ verdict }) => verdict === "met")
    .map(({ want, tuned }) => `${want}, at ${amount(tuned)}`);
  if (newlyMet.length > 0) return `meet ${newlyMet.join(" and ")}${bracketed(where)}`;
  if (better.beatsPresetIn === "targets") {
    const moves = unmet.map(({ want, tuned, now }) => `${want}, from ${amount(now.tuned)} to ${amount(tuned)}`);
    return `come nearer to ${moves.join(" and ")}${bracketed(where)}`;
  }
  return objective && better.beatsPresetIn !== "loss"
    ? `bring ${objective.want}${bracketed(where)} from ${amount(objective.tuned)} to ${amount(better.objective?.tuned)}`
    : `bring ${fallText(where, lossIsShare, current.loss.mean, percent(better.loss.mean))}`;
}

const settingsThatDiffer = ({ current, better }: BetterPoint): string[] =>
  Object.entries(better.settings ?? {}).flatMap(([source, values]) =>
    Object.keys(values).filter((name) => !isDeepStrictEqual(values[name], settingsOf(current.settings, source)[name])),
  );

function settingsBeyondDrift(buckets: TestedBucket[], result: RunResult, drift: number, db: string): Advice[] {
  const found = buckets.flatMap((bucket) => betterPointIn(bucket, drift) ?? []);
  if (found.length === 0) return [];
  const points = found.map(({ better }) => better);
  const changes = shapeChangesText(points[0].dungeon, Math.min(points[0].drift / 2, drift));
  const settings = [...new Set(found.flatMap(settingsThatDiffer))];
  const text =
    `Settings that change the dungeon more (${changes || `by ${wholePercent(points[0].drift)}`}) would ${gainText(found[0], result.lossIsShare)}. ` +
    `To take them, with other values of ${settings.join(", ")}${found.length > 1 ? " at every size that gains" : ""}:`;
  return [{ text, line: exportCommand(result.run, db, points) }];
}
