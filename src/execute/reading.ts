import { joinHalves, mix } from "../base/hash.ts";
import { fileOf, numberInFile } from "../base/request.ts";
import type { Facing } from "../core/base/dungeon.ts";
import { withMemory } from "../core/runtime.ts";
import { isValue, valueFact } from "../core/survey/facts.ts";
import type { Survey } from "../core/survey/survey.ts";
import { contentKey } from "../dungeon/content-key.ts";
import { sidesWithWalls } from "../dungeon/remarks.ts";
import type { ReusedMemory } from "../dungeon/reused-memory.ts";
import { sum } from "../evaluate/statistics.ts";
import { factsNeeded, lacksFor, type TableSpec } from "../evaluate/table-spec.ts";
import type { Batch, Opened } from "../sources/batch.ts";
import { aboutMap, openBatch } from "../sources/batch.ts";

/** What reading some of a source's maps showed of them, whatever was picked. */
export interface Reading {
  maps: number;
  unusable: number;
  /** The first few only, each with its place. */
  problems: string[];
  /** The rooms' values, as facts. Once all that are in use have been seen, no more are looked for. */
  values: string[];
  /** Where asked for: how often each thing was ignored, and how many maps have each character as floor. */
  ignored: Counts;
  floor: Counts;
  /** The sides on which the first map of a batch seemed to have walls inside its rooms' rectangles. */
  walls: Facing[];
}

type Counts = ReadonlyMap<string, number>;
const KINDS_COUNTED = 200;

function addTo(counts: Map<string, number>, name: string, more: number): void {
  if (counts.has(name) || counts.size < KINDS_COUNTED) counts.set(name, (counts.get(name) ?? 0) + more);
}

function joinCounts(all: Counts[]): Counts {
  const joined = new Map<string, number>();
  for (const counts of all) for (const [name, own] of counts) addTo(joined, name, own);
  return joined;
}

const PROBLEMS_NAMED = 5;
const VALUES_NAMED = 100;

export const NOTHING_READ: Reading = {
  maps: 0,
  unusable: 0,
  problems: [],
  values: [],
  ignored: new Map(),
  floor: new Map(),
  walls: [],
};

export function joinReadings(...readings: Reading[]): Reading {
  return {
    maps: sum(readings.map(({ maps }) => maps)),
    unusable: sum(readings.map(({ unusable }) => unusable)),
    problems: readings.flatMap(({ problems }) => problems).slice(0, PROBLEMS_NAMED),
    values: [...new Set(readings.flatMap(({ values }) => values))],
    ignored: joinCounts(readings.map(({ ignored }) => ignored)),
    floor: joinCounts(readings.map(({ floor }) => floor)),
    walls: readings.find(({ walls }) => walls.length > 0)?.walls ?? [],
  };
}

/** The `values.` facts that a table is made of. */
export const valuesUsed = (spec: TableSpec): string[] => factsNeeded(spec).filter(isValue);

/**
 * Hands each map of a batch to `use`, with a file's map's key. One that lacks a fact that is judged is unusable. With
 * `memory`, a survey lasts only until `use` returns.
 */
export function readBatch(
  batch: Batch,
  spec: TableSpec,
  use: (opened: Opened, index: number, key: number | undefined) => void,
  { remarks, memory }: { remarks?: boolean; memory?: ReusedMemory } = {},
): Reading {
  const counts = { ignored: new Map<string, number>(), floor: new Map<string, number>() };
  let walls: Facing[] | undefined;
  const open = openBatch(batch, spec, remarks ? (kind, text) => addTo(counts[kind], text, 1) : undefined);
  const lackIn = lacksFor(spec);
  const unseen = new Set(valuesUsed(spec));
  const values = new Set<string>();
  const problems: string[] = [];
  let unusable = 0;
  const read = (index: number) => {
    const opened = open(index);
    const { map, rooms } = opened;
    if (map) walls ??= sidesWithWalls(map.dungeon);
    const lack = map && lackIn(map);
    const problem = lack ? aboutMap(batch, index, lack) : opened.problem;
    if (problem && ++unusable <= PROBLEMS_NAMED) problems.push(problem);
    for (const room of map && unseen.size > 0 ? map.dungeon.rooms : []) {
      for (const name of room.values.keys())
        if (unseen.delete(valueFact(name)) || values.size < VALUES_NAMED) values.add(valueFact(name));
    }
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
  return { maps: batch.ids.length, unusable, problems, values: [...values], ...counts, walls: walls ?? [] };
}

/** Failures look alike but are no twins: each is known by its place, so that they spread over the splits. */
function keyOf(map: Survey | undefined, id: number): number {
  return map ? contentKey(map) : joinHalves(mix(~id), mix(mix(fileOf(id) + 1) + numberInFile(id)));
}
