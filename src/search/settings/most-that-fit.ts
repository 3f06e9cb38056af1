import type { Pool } from "../../execute/pool.ts";
import { specUnder } from "../../maps/study-tables.ts";
import type { Batch } from "../../sources/batch.ts";
import { untunedPreset } from "../../study/pickers.ts";
import { searchedCounts } from "../../study/settings.ts";
import { type Study, searchesGenerators } from "../../study/study.ts";

// Counts past what fits all give the same levels, so a search would waste its plays there, and might ship any of them.

/** Other settings of the generator may make room for more. */
const ROOM_FOR_SETTINGS = 2;

/** By kind, the highest count for a level that is worth searching, going by some maps. Those are asked for only if needed. */
export async function mostThatFit(
  study: Study,
  bucket: number,
  pool: Pool,
  someMaps: () => Promise<Batch[]>,
): Promise<Map<string, number>> {
  const { things = {}, countRanges = {} } = study;
  const today = searchedCounts(study, bucket) as Record<string, number>;
  const kinds = Object.keys(today).filter((kind) => things[kind].per !== "room");
  const batches = kinds.length > 0 ? await someMaps() : [];
  const mostOf = async (kind: string): Promise<[string, number]> => {
    const { low, high } = countRanges[kind];
    const preset = untunedPreset({
      ...study,
      things: { ...things, [kind]: { ...things[kind], count: Math.ceil(high) } },
    });
    const task = { spec: specUnder(preset, study), pickings: [], things: preset };
    const results = await Promise.all(batches.map((batch) => pool.run("pickOnBatch", { ...task, batch })));
    const placed = results.flatMap((result) => result.things.flatMap((level) => level?.kinds ?? []));
    const most = Math.max(0, ...placed.flatMap((other) => (other.kind === kind ? other.placed : [])));
    return [
      kind,
      Math.min(
        high,
        Math.max(most * (searchesGenerators(study) ? ROOM_FOR_SETTINGS : 1), Math.ceil(today[kind]), low + 1),
      ),
    ];
  };
  return new Map(await Promise.all(kinds.map(mostOf)));
}
