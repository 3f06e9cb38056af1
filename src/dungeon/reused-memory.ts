import type { Memory } from "../core/runtime.ts";

/** Allocating a typed array costs more than working out a small map's fact in it, so map after map uses the same ones. */
export class ReusedMemory implements Memory {
  readonly #wholes = new Stock((length) => new Int32Array(length));
  readonly #numbers = new Stock((length) => new Float64Array(length));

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
const MOST_REUSED = 256;
const MOST_ITEMS = 1 << 22;
const LONGEST_REMEMBERED = 1025;

/** Hands out its buffers in turn, each through a view of just the length asked for. Short views are remembered. */
class Stock<Items extends Int32Array | Float64Array> {
  used = 0;
  #items = 0;
  readonly #buffers: Items[] = [];
  readonly #views: (Items | undefined)[][] = [];

  constructor(readonly allocate: (length: number) => Items) {}

  take(length: number): Items {
    const place = this.used++;
    const known = place < this.#views.length && length < LONGEST_REMEMBERED && this.#views[place][length];
    return known || this.#cut(place, length);
  }

  #cut(place: number, length: number): Items {
    const had = this.#buffers[place]?.length ?? -1;
    if (had < length) {
      if (place >= MOST_REUSED || length > LONGEST_REUSED || this.#items > MOST_ITEMS) {
        // A place that has a buffer is passed over, so that the next ones still get theirs.
        if (had < 0) this.used--;
        return this.allocate(length);
      }
      this.#buffers[place] = this.allocate(2 * length);
      this.#items += 2 * length - had;
      this.#views[place] = new Array(LONGEST_REMEMBERED).fill(undefined);
    }
    const view = this.#buffers[place].subarray(0, length) as Items;
    if (length < LONGEST_REMEMBERED) this.#views[place][length] = view;
    return view;
  }
}
