import { holds, type Operator } from "../core/preset/condition.ts";
import { isPlayed, PLAYABLE } from "./level-facts.ts";

/** A comparison or, with `upTo`, a range that includes its ends. */
export interface Bound {
  op: Operator;
  value: number;
  upTo?: number;
}

/** One figure over the levels that a game would keep: a fact's mean, unless one of the others is set. */
export interface Statistic {
  fact: string;
  share?: Bound;
  spread?: boolean;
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

export function statisticText({ fact, share, spread, percentile, source }: Statistic): string {
  const kind = share ? "share" : spread ? "sd" : percentile ? `p${percentile}` : "mean";
  return `${source === undefined ? "" : `${source}: `}${kind}(${fact}${share ? ` ${boundText(share)}` : ""})`;
}

export const isMean = ({ spread, percentile }: Statistic): boolean => !spread && !percentile;

/** What a level adds to a statistic, given its fact. NaN is left out, and so is an infinite value, but for a share. */
export function measureOf({ share }: Statistic): (value: number) => number {
  if (share) return (value) => (Number.isNaN(value) ? value : +isWithin(value, share));
  return (value) => (Number.isFinite(value) ? value : Number.NaN);
}

/** What must be noted of each pick, for some statistics. */
export function factsFor(statistics: Statistic[]): string[] {
  const facts = statistics.map(({ fact }) => fact);
  return facts.some(isPlayed) ? [...facts, PLAYABLE] : facts;
}
