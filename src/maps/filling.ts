import type { Table } from "../evaluate/table.ts";
import { mapsIn, usableIn } from "../evaluate/table.ts";

/** A bucket is asked for this many maps first, and given up if fewer than a twentieth come out its size. */
export const PILOT_MAPS = 100;
/** However few come out the right size, a bucket is asked for no more than this many times its maps. */
const MOST_ASKED = 4;

/** Fills one split's buckets, round by round, from a generator that may miss the size that it is asked for. */
export class Filling {
  /** By bucket. */
  readonly #counts: { asked: number; landed: number; usable: number }[];
  /** The maps that have been read, of any size. */
  read = 0;
  done = false;
  /** By bucket, how it stood after the last whole round. */
  #yields: { asked: number; landed: number; hopeless: boolean }[] = [];

  constructor(
    readonly wanted: number[],
    readonly pilot: number,
  ) {
    this.#counts = wanted.map(() => ({ asked: 0, landed: 0, usable: 0 }));
  }

  land(bucket: number, table: Table): void {
    this.#counts[bucket].landed += mapsIn([table]);
    this.#counts[bucket].usable += usableIn([table]);
  }

  /** For each bucket, the stretch of its stream of requests to ask for next. */
  nextRound(): { from: number; count: number }[] {
    this.#yields = this.#counts.map(({ asked, landed, usable }) => ({ asked, landed, hopeless: usable < asked / 20 }));
    const round = this.#yields.map(({ asked, landed, hopeless }, bucket) => {
      const wanted = this.wanted[bucket];
      const short = asked === 0 ? Math.min(wanted, this.pilot) : Math.min(wanted - landed, MOST_ASKED * wanted - asked);
      const count = hopeless ? 0 : Math.max(0, short);
      this.#counts[bucket].asked += count;
      return { from: asked, count };
    });
    this.done = round.every(({ count }) => count === 0);
    return round;
  }

  /** How many maps must be asked for to get `wanted` in a bucket, going by the rounds so far. */
  toAskFor(wanted: number, bucket: number): number {
    const { asked = 0, landed = 0, hopeless = false } = this.#yields[bucket] ?? {};
    if (hopeless) return Math.min(wanted, this.pilot);
    return asked === 0 ? wanted : Math.round(wanted * Math.min(MOST_ASKED, Math.max(1, asked / landed)));
  }
}
