import { PARTS, type Tabulated } from "../execute/tabulate.ts";
import type { RunSplit } from "../sources/requests.ts";
import { joinTables, type Table } from "../tables/table.ts";

export const ALL_PARTS = Array.from({ length: PARTS }, (_, part) => part);
export const PARTS_OF: Record<RunSplit, number[]> = { train: [0, 1, 2, 3], validation: [4, 5], test: [6, 7, 8, 9] };

/** A batch leaves a sliver in each part, and thousands of slivers would be slow to pass between threads. */
const SLIVERS_PER_TABLE = 32;

/** The tables of one source's files, by bucket and part. */
export class FileTables {
  readonly #byBucketAndPart: { joined: Table[]; slivers: Table[] }[][];

  constructor(buckets: number) {
    this.#byBucketAndPart = Array.from({ length: buckets }, () => ALL_PARTS.map(() => ({ joined: [], slivers: [] })));
  }

  add(groups: Tabulated["groups"]): void {
    for (const { bucket, part, table } of groups) {
      if (this.#byBucketAndPart[bucket][part].slivers.push(table) === SLIVERS_PER_TABLE) this.tables(bucket, [part]);
    }
  }

  /** The tables of some parts of a bucket, with what is still in slivers joined first. */
  tables(bucket: number, parts: number[]): Table[] {
    return parts.flatMap((part) => {
      const { joined, slivers } = this.#byBucketAndPart[bucket][part];
      if (slivers.length > 0) joined.push(joinTables(slivers.splice(0)));
      return joined;
    });
  }
}
