import { statSync } from "node:fs";
import { InputError, matchName } from "../base/errors.ts";
import { field, isObject } from "../base/fields.ts";
import { slices } from "../base/flow.ts";
import { readText } from "../base/text-file.ts";
import type { Preset, Settings } from "../level/preset.ts";
import type { Batch, Problem } from "../sources/batch.ts";
import { fileBatches } from "../sources/files/batches.ts";
import { describeRequest, requestsIn, roomsWithin } from "../sources/requests.ts";
import type { SeededSource } from "../sources/source.ts";
import { readStudy } from "../study/read-study.ts";
import { presetSettings, type Study, settingsFor } from "../study/study.ts";
import type { Supply } from "./supply.ts";

// Maps that belong to no run, for the commands that look at a generator's work without tuning on it.

const CHUNK_MAPS = 100;

function isStudyFile(path: string): boolean {
  if (/\.ya?ml$/i.test(path)) return true;
  try {
    const json = statSync(path).size < 1 << 20 && JSON.parse(readText(path));
    return (
      isObject(json) &&
      !field(json, "rooms") &&
      !field(json, "rects") &&
      Boolean(field(json, "source") ?? field(json, "goals"))
    );
  } catch {
    return false;
  }
}

/** The study that some arguments name or, if they name maps, a study of those with no goals. */
export function studyOf(paths: string[], preset: Preset): Study {
  const studies = paths.filter(isStudyFile);
  if (studies.length > 0 && paths.length > 1)
    throw new InputError(`${studies[0]} is a study. Give one study, or files of maps.`);
  if (studies.length > 0) return readStudy(studies[0]);
  return {
    name: "files",
    seed: 1,
    sources: [{ kind: "files", name: "files", place: "", patterns: paths }],
    goals: [],
    baseline: preset,
    baselineName: "classic",
    buckets: preset.buckets.map(({ name, minRooms }) => ({ name, minRooms })),
    special: preset.special,
    terms: preset.terms,
    rule: undefined,
    maps: { train: 0, validation: 0, test: 0 },
    budget: undefined,
    folder: process.cwd(),
    file: undefined,
    text: "",
  };
}

export function sourceIndex({ sources }: Study, name: string): number {
  const names = sources.map((source) => source.name);
  return names.includes(name) ? names.indexOf(name) : names.indexOf(matchName("source", name, names));
}

/** The settings of a source's maps of this size in a game that ships `preset`. */
export function settingsUnder(preset: Preset, study: Study, source: SeededSource, rooms: number): Settings {
  // What the study states goes before the baseline's own settings, but not before another preset's.
  const isBaseline = preset.buckets === study.baseline.buckets;
  return settingsFor(study, source, rooms, isBaseline ? {} : presetSettings(preset, source, rooms));
}

export interface Lot {
  /** The maps as a game with this preset would make them; files give the same for every preset. */
  under(preset: Preset): Promise<Batch>;
  explain(problem: Problem): string;
}

/** `maps` for each bucket from a generator; from files the first `maps`, or all. */
export async function* lotsOf(
  supply: Supply,
  index: number,
  maps: number | undefined,
  normalMaps: number,
): AsyncGenerator<Lot> {
  const { study } = supply;
  const source = study.sources[index];
  if (source.kind === "files") {
    for await (const { batch, explain } of fileBatches(supply.files[index], maps))
      yield { under: async () => batch, explain };
    return;
  }
  for (const bucket of study.buckets.keys()) {
    const rooms = roomsWithin(source.rooms, study.buckets, bucket);
    if (!rooms) continue;
    const requests = requestsIn(
      { studySeed: study.seed, source: source.name, bucket, split: "fresh", rooms },
      0,
      maps ?? normalMaps,
    );
    for (const ids of slices(requests, CHUNK_MAPS)) {
      yield {
        under: (preset) => supply.batch(index, settingsUnder(preset, study, source, rooms.low), ids),
        explain: (problem) => `${source.name}, ${describeRequest(ids[problem.index])}: ${problem.message}`,
      };
    }
  }
}
