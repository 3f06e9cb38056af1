import { roomsOf } from "../base/request.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { sum } from "../stats/averages.ts";
import { mapsIn, type Table, usableIn } from "../tables/table.ts";

/** Each bucket's sizes are asked for this many times first, to see what comes of it. */
export const PILOT_MAPS = 100;
/** However few come out the right size, a split asks for no more than its maps and this many times a bucket's. */
const MOST_EXTRA = 3;

/** Some of one bucket's stream of requests. */
export interface Stretch {
  from: number;
  count: number;
}

/** By bucket, how many of so many requests fall to it when a game asks evenly. `widths` are the buckets' numbers of sizes. */
export const evenly = (requests: number, widths: number[]): number[] =>
  widths.map((width) => Math.ceil((requests * width) / sum(widths)));

/**
 * Fills one split's buckets, round by round. Where maps come out in another bucket than they were asked for, a bucket's
 * maps are a game's only if all sizes are asked for evenly, so from then on they are.
 */
export class Filling {
  /** By bucket. */
  readonly #counts: { asked: number; landed: number; usable: number }[];
  /** The maps that have been read, of any size. */
  read = 0;
  done = false;
  isEven = false;
  #rounds = 0;
  /** By bucket, how many requests the rounds so far lead one to expect. */
  #expected: number[];

  constructor(
    readonly buckets: { minRooms: number }[],
    readonly wanted: number[],
    readonly widths: number[],
    readonly pilot: number,
  ) {
    this.#counts = wanted.map(() => ({ asked: 0, landed: 0, usable: 0 }));
    this.#expected = wanted;
  }

  land(bucket: number, table: Table): void {
    this.#counts[bucket].landed += mapsIn([table]);
    this.#counts[bucket].usable += usableIn([table]);
    if (this.#rounds === 1) this.isEven ||= table.ids.some((id) => bucketIndex(this.buckets, roomsOf(id)) !== bucket);
  }

  /** By bucket. */
  nextRound(): Stretch[] {
    const { wanted } = this;
    const isPilot = this.#rounds++ === 0;
    if (!isPilot) this.#expected = this.isEven ? this.#evenTotals() : this.#ownTotals();
    const round = this.#counts.map((own, bucket) => {
      const total = isPilot ? Math.min(wanted[bucket], this.pilot) : this.#expected[bucket];
      const stretch = { from: own.asked, count: Math.max(0, total - own.asked) };
      own.asked += stretch.count;
      return stretch;
    });
    this.done = round.every(({ count }) => count === 0);
    return round;
  }

  /** A bucket is given up if fewer than a twentieth of its maps are usable. */
  #ownTotals(): number[] {
    return this.#counts.map(({ asked, landed, usable }, bucket) =>
      usable < asked / 20
        ? asked
        : Math.min(asked + this.wanted[bucket] - landed, (1 + MOST_EXTRA) * this.wanted[bucket]),
    );
  }

  #evenTotals(): number[] {
    const [counts, { widths, wanted }] = [this.#counts, this];
    const [asked, each] = [sum(counts.map((own) => own.asked)), Math.max(...wanted)];
    const toEvenOut = counts.map((own, bucket) =>
      this.#rounds === 2 ? (own.asked * sum(widths)) / widths[bucket] || 0 : 0,
    );
    const isFilling = counts.map(({ usable }) => usable >= asked / 40);
    // A bucket that is not asked for takes what comes, unless all the maps come there.
    const anyAsked = isFilling.some((own, bucket) => own && wanted[bucket] > 0);
    const toFill = counts.map(({ landed }, bucket) => {
      if (!isFilling[bucket] || (anyAsked && wanted[bucket] === 0) || landed >= each) return 0;
      // What an uneven pilot gave says little of what even asking will.
      return Math.max(...toEvenOut) > asked ? each : (asked * each) / landed;
    });
    const totals = evenly(Math.min(Math.max(...toEvenOut, ...toFill), sum(wanted) + MOST_EXTRA * each), widths);
    return totals.map((total, bucket) => Math.max(total, counts[bucket].asked));
  }

  /** How many requests a bucket will take in a split that wants so many maps of it. */
  toAskFor(wanted: number, bucket: number): number {
    return wanted && Math.round((wanted * this.#expected[bucket]) / this.wanted[bucket]);
  }
}
