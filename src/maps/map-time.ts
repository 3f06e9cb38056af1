import { roomsOf } from "../base/map-id.ts";
import type { CachedGenerator } from "../programs/cached-generator.ts";
import { Pace } from "../programs/pace.ts";
import type { RunSplit } from "../sources/requests.ts";
import { sum } from "../stats/averages.ts";
import { settingsAt } from "../study/settings.ts";
import type { Study } from "../study/study.ts";
import { requestsFor } from "./seed-streams.ts";

/** How many of a split's maps are looked up to tell the share that is cached, and how often. */
const LOOKED_UP = 64;
const LOOK_AGAIN_MS = 200;
/** Up to so many seconds of a map's time may be a wait for a busy search, or the overhead of a small probe. */
const MOST_WAIT = 0.002;

interface MapsLeft {
  split: RunSplit;
  /** By bucket, the maps that the whole split asks for. */
  toAsk: number[];
  /** How many of those are still to be read. */
  toRead: number;
  /** Whether they are made under other settings, so that none is cached. */
  remade: boolean;
}

/** Estimates how long a generator's maps will take to make and to read, for the budget and the time left. */
export class MapTime {
  /** The time on the clock that a new training map took, from the request to its table. */
  secondsInBulk = Infinity;
  readonly #uncached = new Map<RunSplit, { maps: number; countedAt: number }>();

  constructor(
    readonly generator: CachedGenerator,
    readonly threads: number,
    readonly reading = new Pace(),
  ) {}

  secondsFor(study: Study, { split, toAsk, toRead, remade }: MapsLeft): number {
    const { secondsPerAnswer } = this.generator;
    const toMake = remade || secondsPerAnswer === 0 ? toRead : this.#countUncached(study, split, toAsk);
    const making = (toRead * this.reading.secondsEach) / this.threads + toMake * secondsPerAnswer;
    const withoutWaits = Math.max(toRead * this.secondsInBulk, making - toRead * MOST_WAIT);
    return Math.min(making, withoutWaits);
  }

  /** Estimates how many of each bucket's first `toAsk` maps are not cached, in all. */
  #countUncached(study: Study, split: RunSplit, toAsk: number[]): number {
    const known = this.#uncached.get(split);
    if (known && performance.now() < known.countedAt + LOOK_AGAIN_MS) return known.maps;
    const { cacheId = "", context, source } = this.generator;
    const byBucket = toAsk.map((count, bucket) => {
      const lookedUp = Math.min(count, LOOKED_UP);
      if (lookedUp === 0) return 0;
      const places = Array.from({ length: lookedUp }, (_, at) => Math.floor(((at + 0.5) * count) / lookedUp));
      const requests = places.flatMap((from) => requestsFor(study, source, split, bucket, { from, count: 1 }));
      const settings = settingsAt(study, source, roomsOf(requests[0]));
      return count * (1 - (context.cache?.countMaps(cacheId, settings, requests) ?? 0) / lookedUp);
    });
    this.#uncached.set(split, { maps: sum(byBucket), countedAt: performance.now() });
    return sum(byBucket);
  }
}
