import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { Mean, meanOf } from "./statistics.ts";
import type { Target } from "./targets.ts";

/** The facts that say what a dungeon is like, and that searched settings must not move far. */
export const SHAPE_FACTS = ["rooms", "loops", "deadEnds", "deepest", "meanArea"];

export const USUAL_DRIFT = 0.25;

/** Null stands for any. */
export function parseDrift(text: string): number | null {
  if (text.trim().toLowerCase() === "any") return null;
  const [, amount, percent] = /^\s*(\d*\.?\d+)\s*(%?)\s*$/.exec(text) ?? [];
  if (!amount) throw new InputError(`a drift is a share such as 0.25, or "any", not ${quote(text)}.`);
  if (!percent && Number(amount) >= 5)
    throw new InputError(`a drift of ${amount} is ${amount}-fold. Write ${amount}% or "any".`);
  return Number(amount + (percent && "e-2"));
}

/** A mean under 1 counts as 1, or a fact that hardly ever occurs would decide the drift. */
export const changeOf = (before: number, after: number): number => (after - before) / Math.max(1, before);

/** One source's maps under today's settings and, seed for seed, under others. Each list is by `SHAPE_FACTS`. */
export class Shapes {
  readonly before = SHAPE_FACTS.map(() => new Mean());
  readonly after = SHAPE_FACTS.map(() => new Mean());
  /** Of the maps after, those that a game would keep. */
  readonly kept = SHAPE_FACTS.map(() => new Mean());

  /** Takes one map from two tables' `shapes`. One that failed on either side is left out. */
  add(before: Float32Array, after: Float32Array, map: number, kept = false): void {
    const first = map * SHAPE_FACTS.length;
    if (!(before[first] >= 0 && after[first] >= 0)) return;
    for (let fact = 0; fact < SHAPE_FACTS.length; fact++) {
      this.before[fact].add(before[first + fact]);
      this.after[fact].add(after[first + fact]);
      if (kept) this.kept[fact].add(after[first + fact]);
    }
  }

  /** The relative change in a fact. */
  shift(fact: string): number {
    const at = SHAPE_FACTS.indexOf(fact);
    return changeOf(this.before[at].mean, this.after[at].mean);
  }
}

/** Those of the facts that no target names. A target alone binds the others. */
export const factsHeld = (targets: Target[]): string[] =>
  SHAPE_FACTS.filter((fact) => !targets.some((own) => own.fact === fact));

/** For each source, each fact's. */
export const shiftsOf = (sources: Shapes[], facts: string[]): number[] =>
  sources.flatMap((shapes) => facts.map((fact) => shapes.shift(fact)));

/** The largest change. */
export const driftOf = (shifts: number[]): number => Math.max(0, ...shifts.map(Math.abs));

/** A fact's mean on today's maps, on those under the other settings, and on those of them with nothing missed. */
export interface ShapeFigures {
  fact: string;
  before: number;
  after: number;
  kept: number | null;
}

/** Sources weigh equally. */
export const shapeFigures = (sources: Shapes[]): ShapeFigures[] =>
  SHAPE_FACTS.map((fact, at) => ({
    fact,
    before: meanOf(sources.map(({ before }) => before[at])),
    after: meanOf(sources.map(({ after }) => after[at])),
    kept: sources.some(({ kept }) => kept[at].count > 0) ? meanOf(sources.map(({ kept }) => kept[at])) : null,
  }));
