import { requestOf, roomsOf, seedOf } from "../base/map-id.ts";
import { attemptSeed } from "../core/preset/requests.ts";
import { requestsIn, roomsWithin, type Split } from "../sources/requests.ts";
import type { GeneratorSource } from "../sources/source.ts";
import { sum } from "../stats/averages.ts";
import type { Study } from "../study/study.ts";

/** Streams that are mixed take turns after about this many requests in all. */
const TURN = 10;

/** Some of one bucket's stream of requests. */
export interface Stretch {
  from: number;
  count: number;
}

/** A generator has a stream of requests for each split and each bucket's sizes. It is empty if it is never asked for those. */
export function requestsFor(
  { seed, buckets }: Study,
  source: GeneratorSource,
  split: Split,
  bucket: number,
  { from, count }: Stretch,
): number[] {
  const rooms = roomsWithin(source.rooms, buckets, bucket);
  return rooms ? requestsIn({ studySeed: seed, source: source.name, bucket, split, rooms }, from, count) : [];
}

/** Each floor has a stream for each split, over all its sizes. A later `attempt` asks for the same size with another seed. */
export function requestForLevel(
  { seed, floor }: Study,
  { name, rooms }: GeneratorSource,
  split: Split,
  position: number,
  attempt: number,
): number {
  const [first] = requestsIn({ studySeed: seed, source: `${name} ${floor}`, bucket: 0, split, rooms }, position, 1);
  return attempt === 0 ? first : requestOf(attemptSeed(seedOf(first), attempt), roomsOf(first));
}

/** A stretch of each bucket's stream, in batches of about `size`. If they are `mixed`, any run of them is like the whole. */
export function* requestBatches(
  study: Study,
  source: GeneratorSource,
  split: Split,
  stretches: Stretch[],
  size: number,
  mixed = false,
): Generator<number[]> {
  if (!mixed) {
    for (const [bucket, { from, count }] of stretches.entries()) {
      for (let done = 0; done < count; done += size)
        yield requestsFor(study, source, split, bucket, { from: from + done, count: Math.min(size, count - done) });
    }
    return;
  }
  const turns = Math.ceil(sum(stretches.map(({ count }) => count)) / TURN);
  const batch: number[] = [];
  for (let turn = 0; turn < turns; turn++) {
    for (const [bucket, { from, count }] of stretches.entries()) {
      const start = Math.floor((count * turn) / turns);
      const end = Math.floor((count * (turn + 1)) / turns);
      batch.push(...requestsFor(study, source, split, bucket, { from: from + start, count: end - start }));
    }
    if (batch.length >= size || (turn === turns - 1 && batch.length > 0)) yield batch.splice(0);
  }
}

/** How many of each bucket's sizes a generator is asked for. */
export const sizesByBucket = ({ buckets }: Study, source: GeneratorSource): number[] =>
  buckets.map((_, bucket) => {
    const rooms = roomsWithin(source.rooms, buckets, bucket);
    return rooms ? rooms.high - rooms.low + 1 : 0;
  });

/** How many of so many requests fall to each bucket, given its number of sizes, when a game asks for all sizes evenly. */
export const evenly = (requests: number, sizes: number[]): number[] =>
  sizes.map((inBucket) => Math.ceil((requests * inBucket) / sum(sizes)));
