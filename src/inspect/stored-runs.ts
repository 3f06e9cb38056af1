import { digest } from "../base/digest.ts";
import type { RunResult } from "../result/result.ts";
import { type StoredFigures, storedFiguresIn } from "../result/stored-figures.ts";
import type { RunRecord } from "../store/stored-record.ts";

// Two runs as they were stored, for when they did not have the same maps.

/** The sources of both that are not the same generator, or do not hold the same maps. */
export function changedSources(first: RunRecord, second: RunRecord): string[] {
  const alone = first.inputs.length === 1 && second.inputs.length === 1;
  return first.study.sources.flatMap(({ name }, at) => {
    const input = first.inputs[at];
    const other = second.inputs[alone ? 0 : second.study.sources.findIndex((source) => source.name === name)];
    if (!other) return [];
    const hashes = new Map(input.spots.map(({ settings, request, hash }) => [digest([settings, request]), hash]));
    const differs = other.spots.some(
      ({ settings, request, hash }) => (hashes.get(digest([settings, request])) ?? hash) !== hash,
    );
    return differs || input.fingerprint !== other.fingerprint ? name : [];
  });
}

export interface StoredPair {
  name: string;
  first: StoredFigures;
  second: StoredFigures;
}

/** The two runs' stored figures, for each bucket in which both had maps. */
export function storedPairs(...results: RunResult[]): StoredPair[] {
  const [firsts, seconds] = results.map(storedFiguresIn);
  return firsts.flatMap((first) => {
    const second = seconds.find(({ bucket }) => bucket === first.bucket);
    return second ? { name: first.bucket, first, second } : [];
  });
}
