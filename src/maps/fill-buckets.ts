import { roomsOf } from "../base/map-id.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { sum } from "../stats/averages.ts";
import { mapsIn, type Table, usableIn } from "../tables/table.ts";
import { evenly, type Stretch } from "./seed-streams.ts";

/** Each bucket's sizes are asked for this many times first, to see what comes of it. */
export const PILOT_MAPS = 100;
/** However few come out the right size, a split asks for no more than its maps and this many times a bucket's. */
const MOST_EXTRA = 3;

/**
 * Fills one split's buckets, pass by pass. Where maps come out in another bucket than they were asked for, a bucket's
 * maps are a game's only if all sizes are asked for evenly, so from then on they are.
 */
export class Filling {
  /** For each bucket: the requests for its sizes, the maps that came out in it, and the usable ones among those. */
  readonly #counts: { asked: number; landed: number; usable: number }[];
  /** The maps that have been read, of any size. */
  read = 0;
  done = false;
  isEven = false;
  #passes = 0;
  /** How many requests each bucket will take, going by the passes so far. */
  #expected: number[];

  constructor(
    readonly buckets: { minRooms: number }[],
    /** The maps that each bucket is to get, and how many sizes it is asked for. */
    readonly wanted: number[],
    readonly sizes: number[],
    readonly pilot: number,
  ) {
    this.#counts = wanted.map(() => ({ asked: 0, landed: 0, usable: 0 }));
    this.#expected = wanted;
  }

  land(bucket: number, table: Table): void {
    this.#counts[bucket].landed += mapsIn([table]);
    this.#counts[bucket].usable += usableIn([table]);
    if (this.#passes === 1) this.isEven ||= table.ids.some((id) => bucketIndex(this.buckets, roomsOf(id)) !== bucket);
  }

  /** What to ask of each bucket's stream next. Once that is nothing, the split is `done`. */
  nextPass(): Stretch[] {
    const { wanted } = this;
    const isPilot = this.#passes++ === 0;
    if (!isPilot) this.#expected = this.isEven ? this.#evenTotals() : this.#separateTotals();
    const stretches = this.#counts.map((counts, bucket) => {
      const total = isPilot ? Math.min(wanted[bucket], this.pilot) : this.#expected[bucket];
      const stretch = { from: counts.asked, count: Math.max(0, total - counts.asked) };
      counts.asked += stretch.count;
      return stretch;
    });
    this.done = stretches.every(({ count }) => count === 0);
    return stretches;
  }

  /** A bucket is given up if fewer than a twentieth of its maps are usable. */
  #separateTotals(): number[] {
    return this.#counts.map(({ asked, landed, usable }, bucket) =>
      usable < asked / 20
        ? asked
        : Math.min(asked + this.wanted[bucket] - landed, (1 + MOST_EXTRA) * this.wanted[bucket]),
    );
  }

  #evenTotals(): number[] {
    const { sizes, wanted } = this;
    const counts = this.#counts;
    const asked = sum(counts.map((count) => count.asked));
    const each = Math.max(...wanted);
    const toEvenOut = counts.map((count, bucket) =>
      this.#passes === 2 ? (count.asked * sum(sizes)) / sizes[bucket] || 0 : 0,
    );
    const isFilling = counts.map(({ usable }) => usable >= asked / 40);
    // A bucket that is not asked for takes what comes, unless all the maps come there.
    const anyAsked = isFilling.some((fills, bucket) => fills && wanted[bucket] > 0);
    const toFill = counts.map(({ landed }, bucket) => {
      if (!isFilling[bucket] || (anyAsked && wanted[bucket] === 0) || landed >= each) return 0;
      // What an uneven pilot gave says little of what even asking will.
      return Math.max(...toEvenOut) > asked ? each : (asked * each) / landed;
    });
    const totals = evenly(Math.min(Math.max(...toEvenOut, ...toFill), sum(wanted) + MOST_EXTRA * each), sizes);
    return totals.map((total, bucket) => Math.max(total, counts[bucket].asked));
  }

  /** How many requests a bucket will take in a split that wants so many maps of it. */
  toAskFor(wanted: number, bucket: number): number {
    return wanted && Math.round((wanted * this.#expected[bucket]) / this.wanted[bucket]);
  }
}
