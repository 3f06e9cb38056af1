import { hashText, mix } from "../base/hash.ts";
import { requestOf } from "../base/map-id.ts";
import type { Range } from "../base/units.ts";

/** `fresh` maps belong to no run: `check`, `compare` and `generate` use them. */
const SPLITS = ["train", "validation", "test", "fresh"] as const;
export type Split = (typeof SPLITS)[number];
export type RunSplit = Exclude<Split, "fresh">;

export const MAX_SEED = 2 ** 31 - 1;
export const MAX_BUCKETS = 8;
export const MAX_MAPS = 10_000_000;

export function wantedRooms(seed: number, { low, high }: Range): number {
  return low + (mix(seed) % (high - low + 1));
}

export interface Stream {
  studySeed: number;
  source: string;
  bucket: number;
  split: Split;
  rooms: Range;
}

/** The requests of a stream from index `from` on. No seed comes up twice in a source, so no map is in two splits. */
export function requestsIn(stream: Stream, from: number, count: number): number[] {
  const key = hashText(`${stream.studySeed} ${stream.source}`);
  const tag = (SPLITS.indexOf(stream.split) * MAX_BUCKETS + stream.bucket) << 26;
  const requests: number[] = [];
  for (let index = from; index < from + count; index++) {
    const seed = shuffle(tag + index, key);
    requests.push(requestOf(seed, wantedRooms(seed, stream.rooms)));
  }
  return requests;
}

/** A keyed permutation of the 31-bit numbers: each step can be undone. */
function shuffle(value: number, key: number): number {
  let x = value;
  for (let round = 0; round < 3; round++) {
    x = Math.imul(x + mix(key + round), 0x2c1b3c6d) & MAX_SEED;
    x ^= x >>> 15;
  }
  return x;
}

/** The part of a source's room range that lies in a bucket, if any. */
export function roomsWithin(rooms: Range, buckets: { minRooms: number }[], bucket: number): Range | undefined {
  const low = Math.max(rooms.low, buckets[bucket].minRooms);
  const high = Math.min(rooms.high, (buckets[bucket + 1]?.minRooms ?? Infinity) - 1);
  return low <= high ? { low, high, whole: true } : undefined;
}

/** A level for a bot to play: the line that it is sent, and how a message names the level. */
export interface LevelRequest {
  request: string;
  name: string;
}
