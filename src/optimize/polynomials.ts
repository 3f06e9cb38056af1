/** A product of powers: each factor is one axis, to some degree. */
type Term = { axis: number; degree: number }[];

const HIGHEST_DEGREE = 10;
/** A term on two axes is taken up as late as one on a single axis with this much more degree. */
const MIXING = 1.5;

const degreeOf = (term: Term) => term.reduce((sum, { degree }) => sum + degree, 0);

/** Legendre's polynomials on 0..1, scaled to a variance of 1. Unlike plain powers they do not stand in for each other. */
function legendre(place: number, highest: number): number[] {
  const x = 2 * place - 1;
  const values = [1, x];
  for (let n = 1; n < highest; n++) values.push(((2 * n + 1) * x * values[n] - n * values[n - 1]) / (n + 1));
  return values.map((value, n) => value * Math.sqrt(2 * n + 1));
}

/** The shapes that a surface over some axes is put together from: slopes, bends, and those of two axes at once. */
export class Polynomials {
  readonly terms: { axes: number[]; degree: number }[];
  readonly #factors: Term[];
  readonly #highest: number;

  /** `rungs` is how many values each axis has, which bounds its degree. */
  constructor(readonly rungs: number[]) {
    const powers = rungs.flatMap((count, axis) =>
      Array.from({ length: Math.min(count - 1, HIGHEST_DEGREE) }, (_, at) => ({ axis, degree: at + 1 })),
    );
    const all: Term[] = powers.flatMap((a) => [[a], ...powers.filter((b) => b.axis > a.axis).map((b) => [a, b])]);
    const rankOf = (term: Term) => degreeOf(term) + MIXING * (term.length - 1);
    // A fit's cost is the cube of the number of terms. Those of one rank come or go together, so no axis is favoured.
    const most = Math.min(90, 16 + 7 * rungs.length);
    const tooHigh = Math.max(3, all.map(rankOf).sort((a, b) => a - b)[most] ?? Infinity);
    this.#factors = all.filter((term) => rankOf(term) < tooHigh);
    this.terms = this.#factors.map((term) => ({ axes: term.map(({ axis }) => axis), degree: degreeOf(term) }));
    this.#highest = Math.max(1, ...this.#factors.flat().map(({ degree }) => degree));
  }

  /** Each term's value at a place whose coordinates run from 0 to 1. */
  at(place: number[]): Float64Array {
    const powers = place.map((own) => legendre(own, this.#highest));
    const values = new Float64Array(this.#factors.length).fill(1);
    for (let at = 0; at < values.length; at++)
      for (const { axis, degree } of this.#factors[at]) values[at] *= powers[axis][degree];
    return values;
  }
}
