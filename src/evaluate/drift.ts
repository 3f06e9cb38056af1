import { quote } from "../core/base/text.ts";
import { InputError } from "../core/runtime.ts";
import { isFor } from "./aims.ts";
import { inShownOrder, type ShapeMeans } from "./shapes.ts";
import { meanOf } from "./statistics.ts";
import type { Target } from "./targets.ts";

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
export const changeOf = (before: number, after: number): number => (after - before) / Math.max(1, Math.abs(before));

/** One source's maps under today's settings and under others. */
export interface Moved {
  /** Its name, where a target may be for it alone. */
  source?: string;
  before: ShapeMeans;
  after: ShapeMeans;
  /** Of the maps after, the levels that a game would keep. */
  kept?: ShapeMeans;
}

/** Those of the facts that no target names. A target alone binds the others. */
export const factsHeld = (facts: string[], targets: Target[], source?: string): string[] =>
  facts.filter((fact) => !targets.some((own) => own.fact === fact && isFor(own, source)));

export const factsIn = (sources: Moved[]): string[] =>
  inShownOrder(sources.flatMap(({ before, after }) => [...before.facts, ...after.facts]));

/** The largest change in any source's maps, and the fact that it is in. */
export function driftOf(sources: Moved[], targets: Target[]): { drift: number; fact: string } {
  const facts = factsIn(sources);
  return sources
    .filter(({ before, after }) => before.maps > 0 && after.maps > 0)
    .flatMap(({ source, before, after }) =>
      factsHeld(facts, targets, source).map((fact) => ({
        fact,
        drift: Math.abs(changeOf(before.of(fact).mean, after.of(fact).mean)),
      })),
    )
    .reduce((most, own) => (own.drift > most.drift ? own : most), { drift: 0, fact: "" });
}

/** A fact's mean on today's maps, on those under the other settings, and on the levels that a game keeps of those. */
export interface ShapeFigures {
  fact: string;
  before: number;
  after: number;
  kept: number | null;
}

/** Sources weigh equally. */
export const shapeFigures = (sources: Moved[]): ShapeFigures[] =>
  factsIn(sources).map((fact) => ({
    fact,
    before: meanOf(sources.map(({ before }) => before.of(fact))),
    after: meanOf(sources.map(({ after }) => after.of(fact))),
    kept: sources.some(({ kept }) => kept?.maps) ? meanOf(sources.flatMap(({ kept }) => kept?.of(fact) ?? [])) : null,
  }));
