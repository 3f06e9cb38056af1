import { existsSync } from "node:fs";
import { parseJson } from "../base/json.ts";
import { roomsOf } from "../base/map-id.ts";
import type { SourceInput } from "../maps/map-source.ts";
import { type Batch, writeBatch } from "../sources/batch.ts";
import { fileBatches } from "../sources/files/batches.ts";
import { findFiles } from "../sources/files/find.ts";
import { requestsIn, roomsWithin } from "../sources/requests.ts";
import type { Source } from "../sources/source.ts";
import { AnswerCache } from "../store/answer-cache.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { settingsAt, settingsBySize } from "../study/settings.ts";
import { type NamedPreset, takeSamples } from "./samples.ts";

function* parsedMaps(batch: Batch): Generator<unknown> {
  for (const text of batch.kind === "generate" ? writeBatch(batch).lines : batch.texts) {
    try {
      if (typeof text === "string") yield parseJson(text);
    } catch {
      // A broken map is no sample, and others will do.
    }
  }
}

export async function* mapsInFiles(patterns: string[], folder: string): AsyncGenerator<unknown> {
  for await (const batch of fileBatches(await findFiles(patterns, folder))) yield* parsedMaps(batch);
}

/**
 * Samples from a run's own sources, each giving its share, as far as they can be had without running a program of the
 * user's: from its files, its cached maps or a built-in generator.
 */
export async function samplesOfRun(
  { study, inputs }: RunRecord,
  db: string,
  named: NamedPreset,
  count: number,
): Promise<string[]> {
  const [, preset] = named;
  const cache = new AnswerCache(db, true);
  const share = Math.ceil(count / study.sources.length);
  async function* mapsOf(source: Source, { files, shelf = "" }: SourceInput) {
    if (source.kind === "files") {
      for await (const batch of fileBatches(files.filter(existsSync))) yield* parsedMaps(batch);
      return;
    }
    const settings = settingsBySize(study, source, preset.buckets);
    for (let index = 0; index < 4 * share; index++) {
      const bucket = index % study.buckets.length;
      const rooms = roomsWithin(source.rooms, study.buckets, bucket);
      if (!rooms) continue;
      const ids = requestsIn(
        { studySeed: study.seed, source: source.name, bucket, split: "test", rooms },
        Math.floor(index / study.buckets.length),
        1,
      );
      if (source.kind === "generator")
        yield* parsedMaps({ kind: "generate", source: source.name, generator: source.generator, settings, ids });
      else {
        const texts = cache
          .getMaps(shelf, settingsAt(study, source, roomsOf(ids[0]), preset.buckets), ids)
          .flatMap((text) => text ?? []);
        yield* parsedMaps({ kind: "answers", source: source.name, ids, texts });
      }
    }
  }
  try {
    const samples: string[] = [];
    for (const [at, source] of study.sources.entries())
      samples.push(...(await takeSamples(mapsOf(source, inputs[at]), named, share)));
    return samples.slice(0, count);
  } finally {
    cache.close();
  }
}
