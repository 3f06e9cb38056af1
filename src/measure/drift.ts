import { isFor } from "../aims/aims.ts";
import type { Target } from "../aims/target.ts";
import type { ShapeFigures } from "../result/evidence.ts";
import { meanOf } from "../stats/mean.ts";
import { inShownOrder, type ShapeMeans } from "../tables/map-shapes.ts";

/** A mean under 1 counts as 1, or a fact that hardly ever occurs would decide the drift. */
export const changeOf = (before: number, after: number): number => (after - before) / Math.max(1, Math.abs(before));

/** One source's maps under today's settings and under others. */
export interface ShapeChange {
  /** The source's name, since a target may be for one source. */
  source?: string;
  before: ShapeMeans;
  after: ShapeMeans;
  /** The levels that a game would keep, among the maps `after`. */
  kept?: ShapeMeans;
}

/** The facts that count toward the drift. One that a target names does not, since that target bounds it. */
export const factsHeld = (facts: string[], targets: Target[], source?: string): string[] =>
  facts.filter((fact) => !targets.some((target) => target.fact === fact && isFor(target, source)));

export const factsIn = (sources: ShapeChange[]): string[] =>
  inShownOrder(sources.flatMap(({ before, after }) => [...before.facts, ...after.facts]));

/** The largest change in any source's maps, and the fact that it is in. */
export function driftOf(sources: ShapeChange[], targets: Target[]): { drift: number; fact: string } {
  const facts = factsIn(sources);
  return sources
    .filter(({ before, after }) => before.maps > 0 && after.maps > 0)
    .flatMap(({ source, before, after }) =>
      factsHeld(facts, targets, source).map((fact) => ({
        fact,
        drift: Math.abs(changeOf(before.of(fact).mean, after.of(fact).mean)),
      })),
    )
    .reduce((most, next) => (next.drift > most.drift ? next : most), { drift: 0, fact: "" });
}

const meansOfSource = ({ source = "", before, after }: ShapeChange, fact: string) =>
  before.maps > 0 && after.maps > 0 ? { source, before: before.of(fact).mean, after: after.of(fact).mean } : [];

/** A fact's change in each source, under a label that names both. */
export const changesBySource = ({ fact, before, after, sources }: ShapeFigures) =>
  sources?.map((means) => ({ ...means, label: `${means.source}: ${fact}` })) ?? [{ before, after, label: fact }];

/** Sources weigh equally. */
export const shapeFigures = (sources: ShapeChange[]): ShapeFigures[] =>
  factsIn(sources).map((fact) => ({
    fact,
    before: meanOf(sources.map(({ before }) => before.of(fact))),
    after: meanOf(sources.map(({ after }) => after.of(fact))),
    kept: sources.some(({ kept }) => kept?.maps) ? meanOf(sources.flatMap(({ kept }) => kept?.of(fact) ?? [])) : null,
    sources: sources.length > 1 ? sources.flatMap((change) => meansOfSource(change, fact)) : undefined,
  }));
