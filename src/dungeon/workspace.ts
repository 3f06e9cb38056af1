/** Where the typed arrays of one map come from. Until they are written, they hold anything. */
export interface Workspace {
  wholes(length: number): Int32Array;
  numbers(length: number): Float64Array;
}

/** For a map that is kept. */
export const OWN_MEMORY: Workspace = {
  wholes: (length) => new Int32Array(length),
  numbers: (length) => new Float64Array(length),
};

/** Allocating a typed array costs more than working out a small map's fact in it, so map after map uses the same ones. */
export class ReusedMemory implements Workspace {
  readonly #wholes = new Shelf(OWN_MEMORY.wholes);
  readonly #numbers = new Shelf(OWN_MEMORY.numbers);

  wholes(length: number): Int32Array {
    return this.#wholes.take(length);
  }

  numbers(length: number): Float64Array {
    return this.#numbers.take(length);
  }

  /** Whatever was worked out in it until now must not be read again. */
  clear(): this {
    this.#wholes.used = this.#numbers.used = 0;
    return this;
  }
}

/** Beyond these, allocating is the smaller part of the work, and a thread should not hold on to so much. */
const LONGEST_REUSED = 1 << 18;
const MOST_REUSED = 64;
const LONGEST_REMEMBERED = 512;

/** Hands out its buffers in turn, each through a view of just the length asked for. Short views are remembered. */
class Shelf<Items extends Int32Array | Float64Array> {
  used = 0;
  readonly #buffers: Items[] = [];
  readonly #views: (Items | undefined)[][] = [];

  constructor(readonly allocate: (length: number) => Items) {}

  take(length: number): Items {
    const place = this.used++;
    const known = place < this.#views.length && length < LONGEST_REMEMBERED && this.#views[place][length];
    return known || this.#cut(place, length);
  }

  #cut(place: number, length: number): Items {
    if (place >= MOST_REUSED || length > LONGEST_REUSED) {
      this.used--;
      return this.allocate(length);
    }
    if (place === this.#buffers.length || this.#buffers[place].length < length) {
      this.#buffers[place] = this.allocate(2 * length);
      this.#views[place] = new Array(LONGEST_REMEMBERED).fill(undefined);
    }
    const view = this.#buffers[place].subarray(0, length) as Items;
    if (length < LONGEST_REMEMBERED) this.#views[place][length] = view;
    return view;
  }
}

/** Gives a function a buffer of at least some length for its own use, until it next asks. */
export function scratchBuffer(): (length: number) => Int32Array {
  const shared = new Int32Array(LONGEST_REUSED);
  return (length) => (length > LONGEST_REUSED ? new Int32Array(length) : shared);
}
