import { mix } from "../base/hash.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { type Batch, THREAD_MEMORY } from "../sources/batch.ts";
import { prune } from "../tables/contenders.ts";
import type { Step } from "../tables/picker.ts";
import type { ReadingNotes } from "../tables/reading-notes.ts";
import type { Table } from "../tables/table.ts";
import { TableBuilder } from "../tables/table-builder.ts";
import type { TableSpec } from "../tables/table-spec.ts";
import { inSharedMemory } from "../tables/typed-arrays.ts";
import { readBatch } from "./read-batch.ts";

/** Maps from files fall into this many parts, by content, from which splits and folds are put together. */
export const PARTS = 10;

export interface Tabulation {
  batch: Batch;
  spec: TableSpec;
  buckets: { minRooms: number }[];
  studySeed: number;
  /** For each bucket, the only rules that its table need serve. */
  onlyFor?: Step[][][];
  /** Put every map in this bucket, whatever its size. */
  within?: number;
  /** Tables that are used once are copied between threads, since shared memory is slow to be freed. */
  usedOnce?: boolean;
}

export interface Tabulated {
  groups: { bucket: number; part: number; table: Table }[];
  reading: ReadingNotes;
}

/** A batch as tables: one for each bucket and, from files, for each part. */
export function tabulate({ batch, spec, buckets, studySeed, onlyFor, within, usedOnce }: Tabulation): Tabulated {
  const builders = new Map<number, TableBuilder>();
  const reading = readBatch(
    batch,
    spec,
    ({ map, rooms }, index, key) => {
      const bucket = bucketIndex(buckets, rooms);
      const group = (within ?? bucket) * PARTS + (key === undefined ? 0 : partOf(key, studySeed));
      const builder = builders.get(group) ?? new TableBuilder(spec);
      builders.set(group, builder);
      builder.add(batch.ids[index], rooms, key, map);
    },
    { memory: THREAD_MEMORY },
  );
  const groups = [...builders].map(([group, builder]) => {
    const bucket = Math.floor(group / PARTS);
    const table = onlyFor ? prune(builder.build(), onlyFor[bucket]) : builder.build();
    return { bucket, part: group % PARTS, table: usedOnce ? table : inSharedMemory(table) };
  });
  return { groups, reading };
}

export const partOf = (key: number, studySeed: number): number => mix((key % 2 ** 32) + mix(studySeed)) % PARTS;
