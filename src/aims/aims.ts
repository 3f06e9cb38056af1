import type { Estimate } from "../stats/intervals.ts";
import { pairedGap, type SampleEstimate } from "../stats/sample.ts";
import { isPlayed } from "./level-facts.ts";
import type { Statistic } from "./statistic.ts";
import type { Target } from "./target.ts";

export type Direction = "maximize" | "minimize";

export interface Objective extends Statistic {
  direction: Direction;
}

/** What a study asks of many levels together. */
export interface Aims {
  targets: Target[];
  objective?: Objective;
}

export const NO_AIMS: Aims = { targets: [], objective: undefined };

export function aimsFor(study: Aims & { buckets: { name: string }[] }, bucket: number): Aims {
  const { name } = study.buckets[bucket];
  return { targets: study.targets.filter((target) => (target.bucket ?? name) === name), objective: study.objective };
}

/** The targets' statistics, and then the objective's. */
export const statisticsOf = ({ targets, objective }: Aims): Statistic[] =>
  objective ? [...targets, objective] : targets;

export const needsPlays = (aims: Aims & { floors?: Aims[] }): boolean =>
  (aims.floors ?? [aims]).flatMap(statisticsOf).some(({ fact }) => isPlayed(fact));

export const isFor = (statistic: Statistic, source: string | undefined): boolean =>
  (statistic.source ?? source) === source;

/** 1 where more is better, and -1 where less is. */
export const senseOf = ({ direction }: { direction: Direction }): number => (direction === "maximize" ? 1 : -1);

/** How much better a figure of the objective is than a rival's. It is undefined unless both have levels. */
export function objectiveGain(
  objective?: Objective,
  figure?: SampleEstimate,
  rival?: SampleEstimate,
): Estimate | undefined {
  if (!objective || !figure || !rival) return undefined;
  return senseOf(objective) > 0 ? pairedGap(figure, rival) : pairedGap(rival, figure);
}
