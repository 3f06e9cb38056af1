import { joinHalves, mix } from "../base/hash.ts";
import { fileOf, numberInFile } from "../base/map-id.ts";
import type { Ignored } from "../core/base/fields.ts";
import type { Facing } from "../core/base/geometry.ts";
import { withMemory } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import { contentKey } from "../dungeon/content-key.ts";
import { sidesWithWalls } from "../dungeon/remarks.ts";
import type { ReusedMemory } from "../dungeon/reused-memory.ts";
import { aboutMap, type Batch, type Opened, openBatch } from "../sources/batch.ts";
import { addTo, Reader, type ReadingNotes } from "../tables/reading-notes.ts";
import { lacksFor, type TableSpec } from "../tables/table-spec.ts";

/**
 * Hands each map of a batch to `use`, with a file's map's key. One that lacks a fact that is judged is unusable. With
 * `memory`, a survey lasts only until `use` returns.
 */
export function readBatch(
  batch: Batch,
  spec: TableSpec,
  use: (opened: Opened, index: number, key: number | undefined) => void,
  { countsIgnored, memory }: { countsIgnored?: boolean; memory?: ReusedMemory } = {},
): ReadingNotes {
  const counts = { ignored: new Map<string, number>(), floor: new Map<string, number>() };
  let walls: Facing[] | undefined;
  const ignore = ({ what, where }: Ignored) => addTo(counts.ignored, JSON.stringify([what, where]), 1);
  const open = openBatch(batch, spec, countsIgnored ? ignore : undefined);
  const lackIn = lacksFor(spec);
  const reader = new Reader(spec);
  const read = (index: number) => {
    const opened = open(index);
    const { map, rooms } = opened;
    if (map) walls ??= sidesWithWalls(map.dungeon);
    for (const symbol of map?.dungeon.tileset.takenForFloor ?? []) addTo(counts.floor, symbol, 1);
    const lack = map && lackIn(map);
    const problem = lack ? aboutMap(batch, index, lack) : opened.problem;
    reader.see(map, problem);
    use(
      problem ? { rooms, problem } : opened,
      index,
      batch.kind === "files" ? keyOf(map, batch.ids[index]) : undefined,
    );
  };
  for (const index of batch.ids.keys()) {
    if (memory) withMemory(memory.clear(), () => read(index));
    else read(index);
  }
  return { ...reader.reading, ...counts, walls: walls ?? [] };
}

/** Failures look alike but are no twins: each is known by its place, so that they spread over the splits. */
function keyOf(map: Survey | undefined, id: number): number {
  return map ? contentKey(map) : joinHalves(mix(~id), mix(mix(fileOf(id) + 1) + numberInFile(id)));
}
