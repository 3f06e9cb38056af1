export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export const average = (values: ArrayLike<number>): number => (values.length > 0 ? sum(values) / values.length : 0);

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
