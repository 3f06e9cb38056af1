import { mix } from "../base/hash.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { inSharedMemory } from "../evaluate/columns.ts";
import { prune } from "../evaluate/contest.ts";
import type { Step } from "../evaluate/picker.ts";
import type { Reading } from "../evaluate/reading.ts";
import type { Table } from "../evaluate/table.ts";
import { TableBuilder } from "../evaluate/table-builder.ts";
import type { TableSpec } from "../evaluate/table-spec.ts";
import { type Batch, THREAD_MEMORY } from "../sources/batch.ts";
import { readBatch } from "./reading.ts";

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
  /** Set for tables that are used once. They are copied between threads, since shared memory is slow to be freed. */
  passing?: boolean;
}

export interface Tabulated {
  groups: { bucket: number; part: number; table: Table }[];
  reading: Reading;
}

/** A batch as tables: one for each bucket and, from files, for each part. */
export function tabulate({ batch, spec, buckets, studySeed, onlyFor, within, passing }: Tabulation): Tabulated {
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
    return { bucket, part: group % PARTS, table: passing ? table : inSharedMemory(table) };
  });
  return { groups, reading };
}

export const partOf = (key: number, studySeed: number): number => mix((key % 2 ** 32) + mix(studySeed)) % PARTS;
