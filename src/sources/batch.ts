import { parseJson, TextError } from "../base/json.ts";
import { describeRequest, fileOf, numberInFile, roomsOf, seedOf } from "../base/map-id.ts";
import { type Dungeon, hasFoundRooms } from "../core/base/dungeon.ts";
import { field, type Ignored } from "../core/base/fields.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import { InputError, isObject, withMemory } from "../core/runtime.ts";
import type { Survey } from "../core/survey/survey.ts";
import type { MapOptions } from "../dungeon/file.ts";
import { readDungeon } from "../dungeon/read.ts";
import { ReusedMemory } from "../dungeon/reused-memory.ts";
import { asWritten, isRearranged, toFile, writtenLegend } from "../dungeon/write.ts";
import { surveyOf } from "../level/survey-for-tuning.ts";
import { type FileBatch, placeInFile } from "./files/batches.ts";
import { refuseEditorJson } from "./files/refuse-editor-files.ts";
import { builtInGenerator, type GeneratorName } from "./generators/index.ts";
import type { SettingsBySize } from "./source.ts";

/** A thread's memory for work that is done with each map before it opens the next. */
export const THREAD_MEMORY = new ReusedMemory();

/** Some maps, as plain data that a thread can open. */
export type Batch = FileBatch | GeneratorBatch;

/** The room count that a generator was asked for, and the one that it gave. */
export type Landing = [asked: number, rooms: number];

/**
 * `ids` are requests. A built-in generator's maps are made when they are opened. `landings` are of a few maps of a
 * generator that misses its size: a map that fails is taken to have the size of the one that was asked most alike.
 * Where the generator `ignoresRooms`, a map is named by its seed alone.
 */
type GeneratorBatch = {
  ids: number[];
  source: string;
  tiles?: MapOptions;
  landings?: Landing[];
  ignoresRooms?: boolean;
} & ({ kind: "generate"; generator: GeneratorName; settings: SettingsBySize } | { kind: "answers"; texts: string[] });

/** How to get a map again. `rooms` is the size to ask for, which a generator may miss. */
export type Address =
  { file: string; map: number; tiles?: MapOptions } | { source: string; seed: number; rooms?: number };

/** The seed for a map's things: the generator's, or none for a saved map. */
export const seedAt = (address: Address): number | undefined => ("seed" in address ? address.seed : undefined);

export function addressOf(batch: Batch, index: number): Address {
  const id = batch.ids[index];
  if (batch.kind === "files") return { file: batch.paths[fileOf(id)], map: numberInFile(id), tiles: batch.tiles };
  return { source: batch.source, seed: seedOf(id), rooms: batch.ignoresRooms ? undefined : roomsOf(id) };
}

/** Puts a map's place in front of a message. `line` counts from the map's own first line. */
export function aboutMap(batch: Batch, index: number, message: string, line = 0): string {
  if (batch.kind === "files") return `${placeInFile(batch, index, line)} ${message}`;
  const id = batch.ids[index];
  return `${batch.source}, ${batch.ignoresRooms ? `seed ${seedOf(id)}` : describeRequest(id)}: ${message}`;
}

/** `rooms` is the map's size or, if it is unusable, the size that it would have had or that its text lists. */
export type Opened = { rooms: number } & ({ map: Survey; problem?: never } | { map?: never; problem: string });

const likelySize = (asked: number, landings: Landing[] = []) =>
  landings.toSorted(([a], [b]) => Math.abs(a - asked) - Math.abs(b - asked))[0]?.[1] ?? asked;

function builtInMaps({ generator, settings }: Batch & { kind: "generate" }): (request: number) => Dungeon | null {
  const bySize = settings.map((ofSize) => builtInGenerator(generator, ofSize.settings));
  return (request) => bySize[bucketIndex(settings, roomsOf(request))](seedOf(request), roomsOf(request));
}

/** Returns the function that surveys a batch's maps by position. `ignore` is told what is not read. */
export function openBatch(
  batch: Batch,
  { special, startless }: { special: string[]; startless?: boolean },
  ignore?: (ignored: Ignored) => void,
): (index: number) => Opened {
  const generate = batch.kind === "generate" ? builtInMaps(batch) : undefined;
  return (index) => {
    const id = batch.ids[index];
    let json: unknown = null;
    const ignored: Ignored[] = [];
    try {
      let dungeon = generate?.(id);
      if (batch.kind !== "generate") {
        const text = batch.texts[index];
        if (typeof text !== "string") throw new InputError(text.problem);
        json = parseJson(text);
        refuseEditorJson(json);
      }
      dungeon ??= readDungeon(json, batch.tiles, ignored);
      return { rooms: dungeon.rooms.length, map: surveyOf(dungeon, special, startless) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const listed = isObject(json) && field(json, "rooms");
      const rooms =
        batch.kind !== "files" ? likelySize(roomsOf(id), batch.landings) : Array.isArray(listed) ? listed.length : 0;
      return { rooms, problem: aboutMap(batch, index, error.message, error instanceof TextError ? error.line : 0) };
    } finally {
      if (ignore) ignored.forEach(ignore);
    }
  };
}

/** The size that was asked for and the size that came, for each of a generator's usable maps. */
export function sizesIn(batch: Batch): Landing[] {
  const open = openBatch(batch, { special: [], startless: true });
  return batch.ids.flatMap((id, index): Landing[] => {
    const { map, rooms } = withMemory(THREAD_MEMORY.clear(), () => open(index));
    return map ? [[roomsOf(id), rooms]] : [];
  });
}

/** Each map as a line of JSON: a generator's as it gave them, and a file's converted. An unusable one is `null`. */
export function writeBatch(batch: Batch): { lines: string[]; problems: string[] } {
  if (batch.kind === "answers") return { lines: batch.texts, problems: [] };
  if (batch.kind === "generate") {
    const dungeons = batch.ids.map(builtInMaps(batch));
    return { lines: dungeons.map((dungeon) => JSON.stringify(dungeon && toFile(dungeon))), problems: [] };
  }
  const open = openBatch(batch, { special: [], startless: true });
  const problems: string[] = [];
  const lines = batch.ids.map((_, index) => {
    const { map, problem } = withMemory(THREAD_MEMORY.clear(), () => open(index));
    if (problem) problems.push(problem);
    if (!map) return "null";
    if (isRearranged(map.dungeon)) return JSON.stringify(asWritten(map.dungeon));
    const file = toFile(map.dungeon);
    // Listed rooms would be taken as meant, closets and all, so those that were found are left to be found again.
    if (hasFoundRooms(map.dungeon)) Object.assign(file, { rooms: undefined, minRoomSide: map.dungeon.minRoomSide });
    // The map may have overruled its source's keys.
    if (batch.tiles?.diagonals) file.diagonals = map.dungeon.diagonals;
    if (batch.tiles?.thinWalls) file.thinWalls = false;
    return JSON.stringify(batch.tiles && file.tiles ? { ...file, ...writtenLegend(map.dungeon) } : file);
  });
  return { lines, problems };
}

/** The batch of some of its maps, by position. */
export function someOf(batch: Batch, maps: number[]): Batch {
  const of = <T>(column: T[]) => maps.map((map) => column[map]);
  if (batch.kind === "generate") return { ...batch, ids: of(batch.ids) };
  if (batch.kind === "answers") return { ...batch, ids: of(batch.ids), texts: of(batch.texts) };
  return { ...batch, ids: of(batch.ids), texts: of(batch.texts), lines: of(batch.lines) };
}
