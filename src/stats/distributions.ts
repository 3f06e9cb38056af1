/** The 95% quantile of Student's t, two-sided. */
export function tQuantile(freedom: number): number {
  const f = Math.max(1, freedom);
  return 1.959964 + 2.3723 / f + 2.8225 / f ** 2 + 2.5558 / f ** 3 + 3 / f ** 4;
}

/** How many standard errors a figure exceeds by chance this seldom, for a chance under a half. It is right to within 0.003. */
export function errorsFor(chance: number): number {
  const t = Math.sqrt(-2 * Math.log(chance));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

export const normalBelow = (z: number) => 1 / (1 + Math.exp(-(1.5976 * z + 0.070566 * z ** 3)));
