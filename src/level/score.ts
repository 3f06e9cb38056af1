import { factNamed, shareOfLargest } from "./facts.ts";
import type { Survey } from "./survey.ts";

/** Which way each further fact counts in the score. It may also turn one of the standard terms round. */
export type Terms = Record<string, "reward" | "penalise">;

/** By the name of the fact that each one weighs. */
export type Weights = Record<string, number>;

export interface Term {
  fact: string;
  sign: 1 | -1;
}

const STANDARD_TERMS: Term[] = [
  { fact: "depthShare", sign: 1 },
  { fact: "leaf", sign: 1 },
  { fact: "turniness", sign: 1 },
  { fact: "areaShare", sign: 1 },
  { fact: "nearSpecial", sign: -1 },
];

/** The score's terms, in the order in which they are summed. */
export function termsOf(further: Terms): Term[] {
  const signs = new Map(STANDARD_TERMS.map(({ fact, sign }) => [fact, sign]));
  for (const [fact, way] of Object.entries(further)) signs.set(fact, way === "reward" ? 1 : -1);
  return [...signs].map(([fact, sign]) => ({ fact, sign }));
}

/** The terms' facts that a map must have. The standard ones score 0 where it lacks them. */
export const neededByTerms = (terms: Term[]): string[] => terms.slice(STANDARD_TERMS.length).map(({ fact }) => fact);

/** What a term measures in each room. A fact that comes in some unit is scaled to weigh like the others. */
export function termColumn(map: Survey, { fact }: Term): Float64Array {
  return factNamed(fact).bounded ? map.fact(fact) : shareOfLargest(map.fact(fact), map.column());
}

export function scoreRooms(map: Survey, terms: Term[], weights: Weights): number[] {
  const scores = map.dungeon.rooms.map(() => 0);
  for (const term of terms) {
    const weight = weights[term.fact] ?? 0;
    termColumn(map, term).forEach((value, room) => {
      scores[room] += term.sign * value * weight;
    });
  }
  return scores;
}
