import { Polynomials } from "../optimize/polynomials.ts";
import { Regression } from "../optimize/regression.ts";
import { average } from "../stats/averages.ts";
import { isKept } from "../tables/sampling-weights.ts";
import { type MapSet, type Table, valueIn } from "../tables/table.ts";

const MOST_TERMS = 60;
const HIGHEST_DEGREE = 4;
const ROWS_TO_SCALE = 5000;
/** A regression expects values that scatter by about this much, and one fact to explain this share of that. */
const USUAL_SCATTER = 0.2;
const USUAL_EFFECT = 0.2;

interface PlayedLevel {
  terms: Float64Array;
  value: number;
}

/**
 * Foresees a bot's answer from the facts of a level. It learns only from the differences between levels of one map, so
 * the map's luck drops out. It may bend, since the best room is often not the most extreme.
 */
export class PlayModel {
  readonly #facts: { fact: string; low: number; high: number }[];
  readonly #polynomials: Polynomials;
  readonly #sources: number;

  constructor(maps: MapSet, clues: string[]) {
    const tables = maps.flat();
    const rows: [Table, number][] = [];
    for (const ofSource of maps) {
      const end = rows.length + ROWS_TO_SCALE;
      for (const table of ofSource)
        for (let row = table.first[0]; row < table.first[table.ids.length] && rows.length < end; row++)
          if (isKept(table, row)) rows.push([table, row]);
    }
    const facts = [...(tables[0]?.columns.slice(0, tables[0].terms.length) ?? []), ...clues].flatMap((fact) => {
      const values = Float64Array.from(rows, ([table, row]) => valueIn(table, row, fact))
        .filter(Number.isFinite)
        .sort();
      const [low, high] = [0.002, 0.998].map((share) => values[Math.floor(share * values.length)]);
      return low < high ? { fact, low, high, size: Math.min(new Set(values).size, HIGHEST_DEGREE + 1) } : [];
    });
    this.#facts = facts;
    this.#sources = maps.length;
    const axes = facts.map(({ size }) => ({ size, isOrdered: true }));
    this.#polynomials = new Polynomials([...axes, { size: maps.length, isOrdered: false }], MOST_TERMS);
  }

  get size(): number {
    return this.#polynomials.terms.length;
  }

  termsOf(source: number, table: Table, row: number): Float64Array {
    const place = this.#facts.map(({ fact, low, high }) =>
      Math.max(0, Math.min(1, (valueIn(table, row, fact) - low) / (high - low))),
    );
    return this.#polynomials.at([...place, source / (this.#sources - 1)]);
  }

  /** `maps` has a list of played levels for each map. The regression's surfaces are to be multiplied by `scale`. */
  fit(maps: PlayedLevel[][]): { regression: Regression; scale: number } {
    // Each level against the mean of those before it: these differences are independent, and as noisy as one play.
    const differences = maps.flatMap((levels) =>
      levels.slice(1).map(({ terms, value }, at) => {
        const [before, size] = [levels.slice(0, at + 1), Math.sqrt((at + 1) / (at + 2))];
        return {
          terms: terms.map((ofLevel, term) => size * (ofLevel - average(before.map((other) => other.terms[term])))),
          value: size * (value - average(before.map((other) => other.value))),
        };
      }),
    );
    const scale = Math.sqrt(average(differences.map(({ value }) => value ** 2))) / USUAL_SCATTER;
    const regression = new Regression(this.#polynomials, { effect: USUAL_EFFECT * USUAL_SCATTER, ofDifferences: true });
    if (scale > 0) for (const { terms, value } of differences) regression.observe(terms, value / scale, 1);
    regression.fit();
    return { regression, scale };
  }
}
