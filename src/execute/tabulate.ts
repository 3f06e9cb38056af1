import { hashText, mix } from "../base/hash.ts";
import { contentKey } from "../dungeon/content-key.ts";
import { prune } from "../evaluate/contest.ts";
import { inSharedMemory, type Table } from "../evaluate/table.ts";
import { TableBuilder, type TableSpec } from "../evaluate/table-builder.ts";
import type { Condition } from "../level/condition.ts";
import { isValue, valueName } from "../level/facts.ts";
import { bucketIndex } from "../level/preset.ts";
import { type Batch, openBatch, type Problem } from "../sources/batch.ts";

/** Maps from files fall into this many parts, by content, from which splits and folds are put together. */
export const PARTS = 10;
export const PROBLEMS_NAMED = 5;

export interface Tabulation {
  batch: Batch;
  spec: TableSpec;
  buckets: { minRooms: number }[];
  studySeed: number;
  /** For each bucket, the only rules that its table need serve. */
  onlyFor?: Condition[][][];
  /** Put every map in this bucket, and count those of another size as unusable. */
  within?: number;
}

export interface Tabulated {
  groups: { bucket: number; part: number; table: Table }[];
  /** The first few only. */
  problems: Problem[];
  /** The `values.` facts in use that some room has. */
  values: string[];
}

export function tabulate({ batch, spec, buckets, studySeed, onlyFor, within }: Tabulation): Tabulated {
  const open = openBatch(batch, spec.special);
  const judged = [...new Set([...spec.facts, ...spec.goals.map(({ fact }) => fact)])];
  const values = [...new Set([...judged, ...spec.terms.map(({ fact }) => fact)])].filter(isValue);
  let unseen = values;
  const builders = new Map<number, TableBuilder>();
  const problems: Problem[] = [];

  for (let index = 0; index < batch.ids.length; index++) {
    let { map, rooms, problem } = open(index);
    let key: number | undefined;
    if (batch.kind === "files")
      key = map ? contentKey(map.dungeon, map.layout) : hashText(problem?.message ?? "") + rooms;
    const lack = map?.lacks(judged);
    if (lack) problem = { index, line: 0, message: lack };
    if (problem && problems.length < PROBLEMS_NAMED) problems.push(problem);
    if (map && unseen.length > 0) {
      const { rooms } = map.dungeon;
      unseen = unseen.filter(
        (fact) => !rooms.some((room) => room.values && Object.hasOwn(room.values, valueName(fact))),
      );
    }
    const bucket = bucketIndex(buckets, rooms);
    const group = (within ?? bucket) * PARTS + (key === undefined ? 0 : partOf(key, studySeed));
    const builder = builders.get(group) ?? new TableBuilder(spec);
    builders.set(group, builder);
    builder.add(batch.ids[index], key, problem || (within ?? bucket) !== bucket ? undefined : map);
  }

  const groups = [...builders].map(([group, builder]) => {
    const bucket = Math.floor(group / PARTS);
    const table = builder.build();
    return { bucket, part: group % PARTS, table: inSharedMemory(onlyFor ? prune(table, onlyFor[bucket]) : table) };
  });
  return { groups, problems, values: values.filter((fact) => !unseen.includes(fact)) };
}

export const partOf = (key: number, studySeed: number): number => mix((key % 2 ** 32) + mix(studySeed)) % PARTS;
