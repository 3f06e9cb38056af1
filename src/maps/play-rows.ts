import { digest } from "../base/digest.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { WrittenLevel } from "../execute/write-levels.ts";
import type { Preset, Settings } from "../level/preset.ts";
import { countAt, THINGS } from "../level/thing-counts.ts";
import type { Scores } from "../programs/bot-answers.ts";
import type { PlayRow } from "../store/recorder.ts";
import type { Study } from "../study/study.ts";

/** One play, as history stores it. Beside the generator's settings it has the counts that the study searches. */
export function playRow(
  { buckets, countRanges, floor }: Study,
  source: string,
  level: WrittenLevel,
  sent: Settings,
  preset: Preset,
  scores: Scores,
): PlayRow {
  const { hash, seed, rooms, finalRoom } = level;
  const { things = {} } = preset;
  const counts = Object.keys(countRanges ?? {}).flatMap((kind) =>
    Object.hasOwn(things, kind) ? [[kind, countAt(things[kind], preset.buckets, rooms)]] : [],
  );
  const settings = counts.length > 0 ? { ...sent, [THINGS]: Object.fromEntries(counts) } : sent;
  return {
    level: digest([source, settings, hash]),
    source,
    bucket: buckets[bucketIndex(buckets, rooms)].name,
    seed,
    rooms,
    finalRoom,
    floorNumber: floor ?? null,
    settings: JSON.stringify(settings),
    answer: JSON.stringify(Object.fromEntries(scores)),
  };
}
