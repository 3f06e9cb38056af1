// Numbers as the terminal and the report write them.

export const count = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
export const plural = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** A rate that is not zero is never shown as zero. */
export const percent = (rate: number): string => (rate > 0 && rate < 0.0005 ? "<0.1%" : `${(100 * rate).toFixed(1)}%`);
export const points = (difference: number): string => (100 * difference).toFixed(1).replace(/^-(0\.0)$/, "$1");
export const span = ({ low, high }: { low: number; high: number }): string => `${points(low)} to ${points(high)}`;

export const amount = (value: number | null | undefined): string =>
  typeof value === "number" ? String(+value.toPrecision(3 + +(Math.abs(value) >= 1000))) : "-";
export const wholePercent = (share: number): string => `${(100 * share).toFixed(0)}%`;

export const amountSpan = ({ low, high }: { low: number; high: number }): string => `${amount(low)} to ${amount(high)}`;
export const amountWithin = (figure: { mean: number; low: number; high: number }): string =>
  `${amount(figure.mean)} (95% confidence interval ${amountSpan(figure)})`;
