/** The mean and the standard deviation of some levels' values. */
export interface MeanAndSpread {
  mean: number;
  spread: number;
}

interface Formula {
  figure(levels: MeanAndSpread): number;
  /** How far one level's value pulls the figure (its influence function), which gives the confidence interval. */
  influence(value: number, levels: MeanAndSpread): number;
}

const MEAN: Formula = { figure: ({ mean }) => mean, influence: (value, { mean }) => value - mean };

/** Each statistic that follows from the mean and the standard deviation, by its name in a study. */
export const FORMULAS = {
  mean: MEAN,
  /** A level's value is 1 if it meets the condition, and otherwise 0. */
  share: MEAN,
  sd: {
    figure: ({ spread }) => spread,
    influence: (value, { mean, spread }) => ((value - mean) ** 2 - spread ** 2) / (2 * spread || 1),
  },
} satisfies Record<string, Formula>;

/** A percentile has no formula, since it needs the values in order. */
export type StatisticKind = keyof typeof FORMULAS | "percentile";

export const STATISTIC_KINDS = [...Object.keys(FORMULAS), "percentile"] as StatisticKind[];
