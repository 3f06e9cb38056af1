import { holds, type Operator } from "../core/preset/condition.ts";
import type { StatisticKind } from "../stats/formulas.ts";
import { isPlayed, PLAYABLE } from "./level-facts.ts";

/** A comparison or, with `upTo`, a range that includes its ends. */
export interface Bound {
  op: Operator;
  value: number;
  upTo?: number;
}

/** One figure over the levels that a game would keep. */
export interface Statistic {
  kind: StatisticKind;
  fact: string;
  /** The condition of a share. */
  share?: Bound;
  /** Which percentile, from 1 to 99. */
  percentile?: number;
  /** The one source whose levels count, unless those of all do. */
  source?: string;
}

export const isWithin = (figure: number, { op, value, upTo = Infinity }: Bound): boolean =>
  holds(figure, { fact: "", op, value }) && figure <= upTo;

/** How far a figure lies on the right side of a bound; below zero on the wrong one. */
export const slackOf = ({ op, value, upTo = Infinity }: Bound, figure: number): number =>
  op[0] === "<" ? value - figure : Math.min(figure - value, upTo - figure);

export const boundText = ({ op, value, upTo }: Bound): string =>
  upTo === undefined ? `${op} ${value}` : `in ${value}..${upTo}`;

export function statisticText({ kind, fact, share, percentile, source }: Statistic): string {
  const name = kind === "percentile" ? `p${percentile}` : kind;
  return `${source === undefined ? "" : `${source}: `}${name}(${fact}${share ? ` ${boundText(share)}` : ""})`;
}

/** Whether a running sum is enough to give it. */
export const isMean = ({ kind }: Statistic): boolean => kind === "mean" || kind === "share";

/** What a level adds to a statistic, given its fact. NaN is left out, and so is an infinite value, but for a share. */
export function levelValueOf({ share }: Statistic): (value: number) => number {
  if (share) return (value) => (Number.isNaN(value) ? value : +isWithin(value, share));
  return (value) => (Number.isFinite(value) ? value : Number.NaN);
}

/** What must be noted of each pick, for some statistics. */
export function factsFor(statistics: Statistic[]): string[] {
  const facts = statistics.map(({ fact }) => fact);
  return facts.some(isPlayed) ? [...facts, PLAYABLE] : facts;
}
