import { formatDuration } from "../base/units.ts";
import { percent } from "../base/wording.ts";
import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import { GOALS } from "../core/preset/goals.ts";
import type { Blame, Evidence, GoalFigures, Regeneration, RoleFailure } from "../result/evidence.ts";
import type { BucketResult, RunResult } from "../result/result.ts";
import { average } from "../stats/averages.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { pickerLabel } from "../study/pickers.ts";
import { type Study, sizeText } from "../study/study.ts";
import { withCost } from "../tables/loss.ts";

// The figures that a designer acts on, worded once for `tune`, `show`, `check` and the report.

/** One way to ship, and its loss. Each has all that the one before has. */
export interface Rung {
  kind: "today" | "weights" | "enforced" | "settings" | "regenerated";
  label: string;
  loss: number;
  note?: string;
}

/** A table's head and rows. */
export type Rows = [string[], string[][]];

const LABELS = {
  today: "",
  weights: "Tuned weights alone",
  enforced: "Goals enforced",
  settings: "Tuned settings",
  regenerated: "After regenerating",
};

/** Rungs without a loss are left out. */
export function rungsOf(
  losses: Partial<Record<Rung["kind"], number>>,
  study: Pick<Study, "start" | "mend" | "namesBaseline">,
): Rung[] {
  const { start, mend } = study;
  const enforced = start
    ? mend
      ? "Goals, start, mending"
      : "Goals and start"
    : mend
      ? "Goals and mending"
      : LABELS.enforced;
  const labels = { ...LABELS, today: pickerLabel(study), enforced };
  return (Object.keys(LABELS) as Rung["kind"][]).flatMap((kind) => {
    const loss = losses[kind];
    return loss === undefined ? [] : { kind, label: labels[kind], loss };
  });
}

export function ladderOf(bucket: BucketResult, { losses, gainFrom }: Evidence, study: RunRecord["study"]): Rung[] {
  const { method, rule, test, regeneration, verdict } = bucket;
  const enforces = rule.includes(GOALS);
  const beforeSettings = losses.tuned.mean + gainFrom.settings;
  const rungs = rungsOf(
    {
      today: losses.baseline.mean,
      weights:
        method === "untuned" || (enforces && bucket.objective)
          ? undefined
          : enforces
            ? (test.weightsAlone ?? 0)
            : beforeSettings + gainFrom.rule,
      enforced: enforces || gainFrom.rule !== 0 ? beforeSettings : undefined,
      settings: gainFrom.settings === 0 ? undefined : losses.tuned.mean,
      regenerated: regeneration?.loss,
    },
    study,
  );
  return rungs.map((rung) => {
    if (rung.kind === "enforced" && !enforces) return { ...rung, label: "With the rule" };
    const unproven =
      rung.kind === "weights" ? !bucket.weightsProven : rung.kind === "settings" && !enforces && verdict !== "better";
    return unproven ? { ...rung, note: "no clear gain, so not in the preset" } : rung;
  });
}

export const shortTime = (seconds: number) =>
  seconds < 0.995 ? `${+(1000 * seconds).toPrecision(2)} ms` : formatDuration(seconds);
const sizeName = ({ from, to }: { from: number; to: number }) =>
  from === to ? `${from} rooms` : `${from} to ${to} rooms`;

/** The chance of running out from which a size is named. */
const RISKY = 0.001;

const nameOf = (size: Regeneration["sizes"][number], all: Regeneration["sizes"]) =>
  sizeName(size) + (all.some(({ source }) => source !== size.source) ? ` from ${size.source}` : "");

/** What regenerating costs, in sentences. The first has the gist. */
export function regenerationText(regeneration: Regeneration, secondsPerMap: number | undefined): string[] {
  const { mean, p99, sizes } = regeneration;
  const time = (maps: number) => (secondsPerMap ? ` (${shortTime(maps * secondsPerMap)})` : "");
  const [worst] = sizes.toSorted((a, b) => b.rejected - a.rejected);
  if (p99 === 1 && mean < 1 + 1e-9) return ["No map had to be made again."];
  const tail = p99 < USUAL_ATTEMPTS ? `, and 99 in 100 take at most ${p99}${time(p99)}` : "";
  return [
    `A level takes ${mean.toFixed(1)} tries${time(mean)}${tail}.`,
    sizes.length > 1 &&
      `It is worst at ${nameOf(worst, sizes)}, where ${percent(worst.rejected)} of maps are made again and a level takes ${worst.mean.toFixed(1)}.`,
    ...runningOutText(regeneration),
  ].filter((sentence) => sentence !== false);
}

/** Where the game may be left without a good level, in sentences. */
export function runningOutText({ sizes, runsOut }: Regeneration): string[] {
  const risky: Regeneration["sizes"] = [];
  sizes.forEach((size, at) => {
    const last = risky.at(-1);
    if (size.runsOut < RISKY) return;
    if (last?.source !== size.source || sizes[at - 1].runsOut < RISKY) risky.push({ ...size });
    else Object.assign(last, { to: size.to, runsOut: Math.max(last.runsOut, size.runsOut) });
  });
  const text = `generateLevel would run out of its ${USUAL_ATTEMPTS} attempts on`;
  if (risky.length === 0) return runsOut >= RISKY ? [`${text} ${percent(runsOut)} of levels.`] : [];
  return risky.map((size) => `At ${nameOf(size, sizes)}, ${text} up to ${percent(size.runsOut)} of levels.`);
}

/** The mean of what a run's generators take for one of a bucket's maps. */
export function secondsPerMapIn({ inputs }: RunRecord, bucket: number): number | undefined {
  return average(inputs.flatMap(({ secondsPerMap }) => secondsPerMap[bucket] ?? [])) || undefined;
}

/** Whose fault the loss is, under each of some pickers. A condition that costs nothing has no row. */
export function blameRows(columns: [string, Blame][]): Rows {
  const blames = columns.map(([, blame]) => blame);
  const steps = new Set(
    blames.flatMap(({ rule }) => rule.filter(({ loss }) => loss > 0).map(({ condition }) => condition)),
  );
  const shareOf = (step: string) => (blame: Blame) => blame.rule.find(({ condition }) => condition === step)?.loss;
  const row = (label: string, of: (blame: Blame) => number | undefined) => [
    label,
    ...blames.map(of).map((loss) => (loss === undefined ? "-" : percent(loss))),
  ];
  return [
    ["Why maps are bad", ...columns.map(([name]) => name)],
    [
      row("The generator: the map has no good room", ({ generator }) => generator),
      ...[...steps].map((step) => row(`The rule: ${step} removes the good rooms`, shareOf(step))),
      row("The weights: they pass over a good room", ({ score }) => score),
    ],
  ];
}

/** Undefined where no role ever stays empty. */
export const roleRows = (failures: RoleFailure[] = []): Rows | undefined =>
  failures.length > 0
    ? [["Role left empty", "on", "maps"], failures.slice(0, 5).map(({ role, on, rate }) => [role, on, percent(rate)])]
    : undefined;

export const EASING_HEAD = ["dropping it saves", "easing it to this saves half"];

export const easingCells = ({ saving, halving }: Pick<GoalFigures, "saving" | "halving">): string[] => [
  percent(Math.max(0, saving ?? 0)),
  halving ?? "-",
];

export function goalRows({ goals }: Evidence): Rows {
  const eased = goals.some(({ saving }) => saving !== null);
  return [
    ["Goal missed", "before", "after", ...(eased ? EASING_HEAD : [])],
    goals.map((own) => [
      withCost(own.goal, own.cost),
      ...[own.baseline, own.tuned].map(percent),
      ...(eased ? easingCells(own) : []),
    ]),
  ];
}

export const hasBadMaps = ({ test }: BucketResult): boolean => Boolean(test.baseline || test.tuned);

export const bucketTitle = (result: Pick<RunResult, "buckets">, bucket: BucketResult): string =>
  result.buckets.filter(({ evidence }) => evidence).length > 1
    ? `${bucket.name} (${sizeText(result, result.buckets.indexOf(bucket))})`
    : "All maps";
