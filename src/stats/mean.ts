import { average } from "./averages.ts";

/** A running mean and variance, in which maps with the same content (twins) count as one observation. */
export class Mean {
  count = 0;
  /** How many different maps there were. */
  independent = 0;
  largest = 0;
  #total = 0;
  #weight = 0;
  #weighted = 0;
  #squares = 0;

  /** `twins` is how many maps with the same content came before this one. */
  add(value: number, twins = 0): void {
    // n twins deviate as one, by n times as much, and the nth adds 2n - 1 to the square of that.
    const weight = 2 * twins + 1;
    this.count++;
    if (twins === 0) this.independent++;
    this.largest = Math.max(this.largest, Math.abs(value));
    this.#total += value;
    this.#weight += weight;
    this.#weighted += weight * value;
    this.#squares += weight * value * value;
  }

  addZeros(count: number): void {
    this.count += count;
    this.independent += count;
    this.#weight += count;
  }

  /** Pools several means. Each comes with the weight that its maps get. */
  static blend(parts: [Mean, number][]): Mean {
    const blend = new Mean();
    for (const [part, weight] of parts) {
      blend.count += weight * part.count;
      blend.independent += part.independent;
      blend.largest = Math.max(blend.largest, part.largest);
      blend.#total += weight * part.#total;
      blend.#weight += weight ** 2 * part.#weight;
      blend.#weighted += weight ** 2 * part.#weighted;
      blend.#squares += weight ** 2 * part.#squares;
    }
    return blend;
  }

  get mean(): number {
    return this.count > 0 ? this.#total / this.count : 0;
  }

  /** The summed squares of the deviations from the mean. */
  get spread(): number {
    return Math.max(0, this.#squares - this.mean * (2 * this.#weighted - this.mean * this.#weight));
  }
}

/** The mean of several sources' means. Each source that has maps gets the same weight. */
export const meanOf = (sources: Mean[]): number =>
  average(sources.filter(({ count }) => count > 0).map(({ mean }) => mean));

export class TwinCounter<Key = number> {
  readonly #seen = new Map<Key, number>();

  /** Counts a map by the hash of its content, and returns how many twins came before. A map without a hash has none. */
  add(key: Key | undefined): number {
    if (key === undefined) return 0;
    const twins = this.#seen.get(key) ?? 0;
    this.#seen.set(key, twins + 1);
    return twins;
  }
}
