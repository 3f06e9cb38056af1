import { changeOf } from "../../measure/drift.ts";
import type { Axis } from "../../optimize/lattice.ts";
import { Polynomials } from "../../optimize/polynomials.ts";
import { fromLogOdds, Regression, type Surface } from "../../optimize/regression.ts";
import type { Readout } from "../../result/score.ts";
import { average } from "../../stats/averages.ts";

/** Takes one surface from a regression: its best guess, or one by lot. */
export type Draw = (regression: Regression) => Surface;

/** What some settings do to one source's maps. The changes are those of the facts that count as drift. */
interface SourceForecast {
  loss(terms: Float64Array): number;
  changes(terms: Float64Array): number[];
}

/**
 * How one source's loss and drift depend on its settings.
 *
 * That a map is bad says little, but each of its rooms passes or fails each goal, and a setting mostly acts on one or two
 * goals. So each step of the funnel has a regression of its own, and together they give the good rooms that a map has.
 * The loss is expected to follow that number. Where it does not, its own regression learns the difference.
 */
export class SourceModel {
  readonly #polynomials: Polynomials;
  readonly #facts: { fact: string; regression: Regression }[];
  /** The rooms that reach the goals, as a share of today's rooms, and then the share that passes each goal. */
  readonly #funnel: Regression[];
  readonly #loss: Regression;
  /** The polynomials at today's settings. */
  readonly #home: Float64Array;
  #usualGoodRooms = 0;

  constructor(
    axes: Axis[],
    home: number[],
    readonly today: Readout,
    readonly held: string[],
    goals: number,
  ) {
    const polynomials = new Polynomials(axes);
    this.#polynomials = polynomials;
    // A seed's map under today's settings is a clue to its map under others: at the least, it is asked to be as large.
    const alike = { mean: 0.7, deviation: 0.4 };
    const loose = { mean: 0, deviation: 1 };
    this.#facts = held.map((fact) => ({
      fact,
      regression: new Regression(polynomials, { effect: 0.02, clues: [alike] }),
    }));
    const ofGoal = () => new Regression(polynomials, { share: true, effect: 0.06, clues: [loose] });
    this.#funnel = [
      new Regression(polynomials, { effect: 0.02, clues: [{ mean: 0.4, deviation: 0.4 }] }),
      ...Array.from({ length: goals }, ofGoal),
    ];
    // If good rooms fell on maps by chance, this is how the log odds of a map with none would follow their log.
    const loss = Math.min(0.95, Math.max(0.02, today.loss));
    const slope = Math.log(loss) / (1 - loss);
    this.#loss = new Regression(polynomials, {
      share: true,
      effect: 0.1,
      clues: [loose, { mean: slope, deviation: 0.4 * -slope }],
    });
    this.#home = polynomials.at(home);
    this.tell(home, today);
  }

  termsAt(place: number[]): Float64Array {
    return this.#polynomials.at(place);
  }

  tell(place: number[], { maps, loss, pairs, before, after, funnel = [] }: Readout): void {
    const terms = this.termsAt(place);
    const fromToday = (means: Readout["before"], fact: string) =>
      pairs > 0 ? changeOf(this.today.before[fact], means[fact] ?? 0) : 0;
    const note = (regression: Regression, value: number, size: number, like = "rooms") =>
      regression.observe(terms, value, size, [fromToday(before, like)]);
    for (const { fact, regression } of this.#facts) note(regression, fromToday(after, fact), pairs, fact);
    for (const [step, left] of funnel.entries()) {
      if (step === 0) note(this.#funnel[0], left / maps / Math.max(1, this.today.before.rooms), maps);
      else note(this.#funnel[step], left / funnel[step - 1], funnel[step - 1]);
    }
    note(this.#loss, loss, maps);
  }

  fit(): void {
    for (const regression of [...this.#facts.map((fact) => fact.regression), ...this.#funnel]) regression.fit();
    const goodRooms = this.#goodRooms((model) => model.mean());
    const { observations } = this.#loss;
    const guesses = observations.map(({ terms }) => goodRooms(terms));
    this.#usualGoodRooms = average(guesses);
    for (const [at, { clues }] of observations.entries()) clues[1] = guesses[at] - this.#usualGoodRooms;
    this.#loss.fit();
  }

  forecast(draw: Draw): SourceForecast {
    const loss = draw(this.#loss);
    const goodRooms = this.#goodRooms(draw);
    const facts = this.#facts.map(({ fact, regression }) => {
      const surface = draw(regression);
      // Today's training maps may be few, and the probes around them tell of today's settings too.
      const today = surface(this.#home);
      const scale = Math.max(1, Math.abs(this.today.before[fact]));
      const meanOf = (change: number) => this.today.before[fact] + scale * change;
      return (terms: Float64Array) => changeOf(meanOf(today), meanOf(surface(terms)));
    });
    return {
      loss: (terms) => fromLogOdds(loss(terms, [0, goodRooms(terms) - this.#usualGoodRooms])),
      changes: (terms) => facts.map((change) => change(terms)),
    };
  }

  get lossRegressions(): Regression[] {
    return [...this.#funnel, this.#loss];
  }

  get driftRegressions(): Regression[] {
    return this.#facts.map(({ regression }) => regression);
  }

  /** By change, the variance that it has when measured on so many maps, and on as many of today's. */
  noises(maps: number): number[] {
    return this.#facts.map(({ regression }) => (2 * regression.noise) / maps);
  }

  /** The variance of the forecast of one change. */
  varianceAt(terms: Float64Array, change: number): number {
    const { regression } = this.#facts[change];
    return regression.varianceAt(terms, this.#home);
  }

  /** The log of the good rooms on a map, less a constant. */
  #goodRooms(draw: Draw): (terms: Float64Array) => number {
    const [reaching, ...goals] = this.#funnel.map(draw);
    return (terms) =>
      Math.log(goals.reduce((left, odds) => left * fromLogOdds(odds(terms)), Math.max(0.01, reaching(terms))) + 1e-3);
  }
}
