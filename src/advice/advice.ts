import { count } from "../base/wording.ts";

/** Something that the user could do, or should know. */
export interface Advice {
  text: string;
  /** A line to put in the study, or a command to run. */
  line?: string;
}

export interface RatedAdvice extends Advice {
  /** Several buckets or sources may lead to advice on one subject. */
  subject: string;
  importance: number;
}

/** Each subject once, for the maps on which it matters most. */
export function mostImportantFirst(advice: RatedAdvice[]): Advice[] {
  const sorted = advice.toSorted((a, b) => b.importance - a.importance);
  return sorted.filter(({ subject }, at) => sorted.findIndex((other) => other.subject === subject) === at);
}

/** A gain must reach a percentage point, and a tenth of the loss. */
export const isWorthSaying = (gain: number, loss: number): boolean => gain >= Math.max(0.01, loss / 10);

/** "What from 12 to 3", if the count falls. */
export const countFallText = (what: string, [before, after]: number[]): string | false =>
  after < before && `${what} from ${count(before)} to ${count(after)}`;
