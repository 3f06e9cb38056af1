import { FULL_LOSS, type Goal } from "../evaluate/goals.ts";
import { type Estimate, RunningMean } from "../evaluate/statistics.ts";
import type { Inspection } from "../execute/inspect.ts";
import { conditionText } from "../level/condition.ts";
import type { FaultKind } from "../level/faults.ts";
import { bucketIndex, type Preset } from "../level/preset.ts";

const WORST_NAMED = 3;
/** Enough maps for a median. */
const NEAREST_KEPT = 2000;

export type Symptom = FaultKind | "unreachable" | "no-final-room" | "alike" | "too-close";

/** One source's maps in one bucket. A figure is null where no map could supply it. */
export interface Checked {
  name: string;
  source: string;
  sourceIndex: number;
  maps: number;
  unusable: number;
  /** The loss under the study's goals; without goals, the share of maps with a failure, a fault or a lost room. */
  bad: Estimate | null;
  meanDepth: Estimate | null;
  leafShare: Estimate | null;
  failures: Estimate | null;
  noFinalRoom: Estimate | null;
  /** `typical` is the nearest that the median map's candidates come to meeting it. */
  skipped: { condition: string; rate: Estimate | null; typical: number }[];
  tooClose: Estimate | null;
  unreachable: Estimate | null;
  doorFaults: Estimate | null;
  unsoundDoorways: number;
  /** `unmet` is the share of maps on which no candidate meets it. */
  goals: { goal: string; missed: Estimate | null; unmet: number }[];
  /** Each with the first map that shows it. */
  symptoms: { kind: Symptom; maps: number; count: number; id: number; detail?: string }[];
  worst: { id: number; why: string[] }[];
}

const FIGURES = ["bad", "depth", "leaf", "failed", "noFinal", "close", "lost", "faulty"] as const;

/** Gathers one bucket's figures map by map, without keeping the maps. */
export class Tally {
  readonly #figures = Object.fromEntries(FIGURES.map((name) => [name, new RunningMean()])) as Record<
    (typeof FIGURES)[number],
    RunningMean
  >;
  readonly #conditions = new Map<string, { skipped: RunningMean; nearest: number[] }>();
  readonly #goals: { missed: RunningMean; unmet: RunningMean }[];
  readonly #symptoms = new Map<Symptom, Checked["symptoms"][number]>();
  readonly #worst: (Checked["worst"][number] & { rank: number })[] = [];
  #unusable = 0;

  constructor(
    readonly preset: Preset,
    readonly goals: Goal[],
  ) {
    this.#goals = goals.map(() => ({ missed: new RunningMean(), unmet: new RunningMean() }));
  }

  add(map: Inspection): void {
    const { id, final, faults, skipped, unreachable, problem } = map;
    const figures = this.#figures;
    const unsound = (faults.corner?.count ?? 0) + (faults["along-wall"]?.count ?? 0);
    const failed = !final || skipped.length > 0;
    const flawed = failed || unsound > 0 || unreachable > 0 || Boolean(faults.unwalkable ?? faults.unclosable);
    figures.bad.add(this.goals.length > 0 ? map.loss / FULL_LOSS : flawed);
    figures.failed.add(failed);
    figures.noFinal.add(!final);
    this.#goals.forEach(({ missed, unmet }, at) => {
      missed.add((map.misses & (1 << at)) !== 0);
      unmet.add((map.unmet & (1 << at)) !== 0);
    });
    if (problem) {
      this.#unusable++;
      return;
    }

    figures.lost.add(unreachable > 0);
    figures.faulty.add(unsound > 0);
    for (const [kind, { count, first }] of Object.entries(faults)) this.#note(kind as FaultKind, id, count, first);
    if (unreachable > 0) this.#note("unreachable", id, unreachable);
    if (final) this.#addFinal(map, final);
    else this.#note("no-final-room", id);

    const missed = final ? this.goals.filter((_, at) => map.misses & (1 << at)).map(conditionText) : [];
    const rank =
      (final ? 0 : 1000) +
      100 * missed.length +
      20 * skipped.length +
      5 * Math.min(10, unreachable) +
      Math.min(19, unsound);
    if (rank <= (this.#worst[WORST_NAMED - 1]?.rank ?? 0)) return;
    const why = [
      !final && "no final room",
      missed.length > 0 && `misses ${missed.join(", ")}`,
      skipped.length > 0 && `skips ${skipped.join(", ")}`,
      unreachable > 0 && `unreachable rooms: ${unreachable}`,
      unsound > 0 && `unsound doorways: ${unsound}`,
    ].filter((reason) => reason !== false);
    this.#worst.push({ id, why, rank });
    this.#worst.sort((a, b) => b.rank - a.rank).splice(WORST_NAMED);
  }

  #addFinal({ id, rooms, skipped, nearest }: Inspection, final: NonNullable<Inspection["final"]>): void {
    const close = final.depth < 3 || final.depthShare < 0.5;
    this.#figures.depth.add(final.depth);
    this.#figures.leaf.add(final.leaf);
    this.#figures.close.add(close);
    if (close) this.#note("too-close", id);
    if (final.alike) this.#note("alike", id);
    this.preset.buckets[bucketIndex(this.preset.buckets, rooms)].rule.forEach((text, at) => {
      const condition = this.#conditions.get(text) ?? { skipped: new RunningMean(), nearest: [] };
      this.#conditions.set(text, condition);
      condition.skipped.add(skipped.includes(text));
      if (condition.nearest.length < NEAREST_KEPT) condition.nearest.push(nearest[at]);
    });
  }

  #note(kind: Symptom, id: number, count = 1, detail?: string): void {
    const symptom = this.#symptoms.get(kind) ?? { kind, maps: 0, count: 0, id, detail };
    this.#symptoms.set(kind, symptom);
    symptom.maps++;
    symptom.count += count;
  }

  result(): Omit<Checked, "name" | "source" | "sourceIndex"> {
    const { bad, depth, leaf, failed, noFinal, close, lost, faulty } = this.#figures;
    const count = (kind: Symptom) => this.#symptoms.get(kind)?.count ?? 0;
    return {
      maps: bad.count,
      unusable: this.#unusable,
      bad: bad.rate,
      meanDepth: depth.mean,
      leafShare: leaf.rate,
      failures: failed.rate,
      noFinalRoom: noFinal.rate,
      skipped: [...this.#conditions].map(([condition, { skipped, nearest }]) => {
        return { condition, rate: skipped.rate, typical: nearest.sort((a, b) => a - b)[nearest.length >> 1] };
      }),
      tooClose: close.rate,
      unreachable: lost.rate,
      doorFaults: faulty.rate,
      unsoundDoorways: count("corner") + count("along-wall"),
      goals: this.#goals.map(({ missed, unmet }, at) => ({
        goal: conditionText(this.goals[at]),
        missed: missed.rate,
        unmet: unmet.rate?.mean ?? 0,
      })),
      symptoms: [...this.#symptoms.values()],
      worst: this.#worst.map(({ id, why }) => ({ id, why })),
    };
  }
}
