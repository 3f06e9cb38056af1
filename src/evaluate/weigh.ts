import { roomsOf } from "../base/request.ts";
import { inSharedMemory } from "./columns.ts";
import { Sizes } from "./sizes.ts";
import { sum } from "./statistics.ts";
import type { Table } from "./table.ts";
import type { Target } from "./targets.ts";

const isKept = ({ first, measured, targets }: Table, map: number) =>
  measured.subarray(first[map] * targets, first[map + 1] * targets).some((value) => !Number.isNaN(value));

/**
 * One source's tables, changed so that a plain mean of a target's measures is that of a game's levels: a map of a size
 * at which few are kept lies that many times as far from the target's bound.
 */
export function asLevels(tables: Table[], targets: Target[]): Table[] {
  if (targets.length === 0 || tables.length === 0 || tables[0].keys.length > 0) return tables;
  const sizes = new Sizes();
  for (const table of tables)
    for (const [map, id] of table.ids.entries()) sizes.add(roomsOf(id), 0, +!isKept(table, map), 0);
  const { weights } = sizes;
  const kept = [...sizes.counts].map(([size, { maps, rejected }]) => [maps - rejected, weights.get(size) ?? 0]);
  const usual = sum(kept.map(([maps, weight]) => maps * weight)) / sum(kept.map(([maps]) => maps));
  return tables.map((table) => {
    const { measured } = inSharedMemory({ measured: table.measured });
    for (const [map, id] of table.ids.entries()) {
      const weight = (weights.get(roomsOf(id)) ?? usual) / usual;
      for (let at = table.first[map] * targets.length; at < table.first[map + 1] * targets.length; at++) {
        const bound = targets[at % targets.length].value;
        if (weight !== 1) measured[at] = bound + (measured[at] - bound) * weight;
      }
    }
    return { ...table, measured };
  });
}
