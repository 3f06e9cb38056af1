import { digest } from "../base/digest.ts";
import { bucketIndex } from "../core/preset/parsed-preset.ts";
import type { WrittenLevel } from "../execute/write-levels.ts";
import type { Settings } from "../level/preset.ts";
import type { Scores } from "../programs/bot-answers.ts";
import type { PlayRow } from "../store/recorder.ts";
import type { Study } from "../study/study.ts";

/** One play, as history stores it. */
export function playRow(
  { buckets }: Study,
  source: string,
  level: WrittenLevel,
  settings: Settings,
  scores: Scores,
): PlayRow {
  const { hash, seed, rooms, finalRoom } = level;
  return {
    level: digest([source, settings, hash]),
    source,
    bucket: buckets[bucketIndex(buckets, rooms)].name,
    seed,
    rooms,
    finalRoom,
    settings: JSON.stringify(settings),
    answer: JSON.stringify(Object.fromEntries(scores)),
  };
}
