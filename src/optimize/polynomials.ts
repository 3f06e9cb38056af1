import type { Axis } from "./lattice.ts";

/** A product: each factor is one of an axis's shapes. */
type Term = { axis: number; shape: number; degree: number }[];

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

/** Contrasts for an unordered axis: each sets one choice against those before it, and none is smoother than another. */
function contrasts(place: number, choices: number): number[] {
  const chosen = Math.round(place * (choices - 1));
  return Array.from({ length: choices }, (_, n) =>
    n === 0 ? 1 : (chosen < n ? -1 : chosen === n ? n : 0) * Math.sqrt(choices / (n * (n + 1))),
  );
}

/** The shapes that a surface over some axes is put together from: slopes, bends, and those of two axes at once. */
export class Polynomials {
  readonly terms: { axes: number[]; degree: number }[];
  readonly #factors: Term[];
  readonly #highest: number;

  /** An axis's size bounds its degree. `most` is about how many terms there may be, since a fit costs the cube of that. */
  constructor(
    readonly axes: Axis[],
    most = Math.min(90, 16 + 7 * axes.filter(({ isMinor }) => !isMinor).length),
  ) {
    const powers = axes.flatMap(({ size, isOrdered, isMinor }, axis) =>
      Array.from({ length: isOrdered ? Math.min(size - 1, isMinor ? 2 : HIGHEST_DEGREE) : size - 1 }, (_, at) => ({
        axis,
        shape: at + 1,
        degree: isOrdered ? at + 1 : 1,
      })),
    );
    // The pairs go with the square of the axes, so they are listed only where the low powers leave room for some.
    const major = powers.filter(({ axis }) => !axes[axis].isMinor);
    const paired = major.filter(({ degree }) => degree <= 3).length > most ? [] : major;
    const partnersOf = (a: Term[number]) => (paired.includes(a) ? paired.filter((b) => b.axis > a.axis) : []);
    const all: Term[] = powers.flatMap((a) => [[a], ...partnersOf(a).map((b) => [a, b])]);
    const rankOf = (term: Term) => degreeOf(term) + MIXING * (term.length - 1);
    // Terms of one rank come or go together, so no axis is favoured.
    const ranks = all.filter(([{ axis }]) => !axes[axis].isMinor).map(rankOf);
    const tooHigh = Math.max(3, ranks.sort((a, b) => a - b)[most] ?? Infinity);
    this.#factors = all.filter((term) => rankOf(term) < tooHigh);
    this.terms = this.#factors.map((term) => ({ axes: term.map(({ axis }) => axis), degree: degreeOf(term) }));
    this.#highest = Math.max(1, ...this.#factors.flat().map(({ degree }) => degree));
  }

  /** Each term's value at a place whose coordinates run from 0 to 1. An axis at NaN is not in play, and adds nothing. */
  at(place: number[]): Float64Array {
    const shapes = this.axes.map(({ size, isOrdered }, axis) =>
      Number.isNaN(place[axis]) ? [] : isOrdered ? legendre(place[axis], this.#highest) : contrasts(place[axis], size),
    );
    const values = new Float64Array(this.#factors.length).fill(1);
    for (let at = 0; at < values.length; at++)
      for (const { axis, shape } of this.#factors[at]) values[at] *= shapes[axis][shape] ?? 0;
    return values;
  }
}
