import { InputError } from "../base/errors.ts";
import { holds, parseCondition } from "./condition.ts";
import { bucketIndex, type Preset, type PresetBucket } from "./preset.ts";
import { scoreRooms, termsOf } from "./score.ts";
import type { Survey } from "./survey.ts";

export interface Choice {
  bucket: PresetBucket;
  /** Undefined when the start reaches no room. */
  final: number | undefined;
  /** The candidates that passed the rule. */
  eligible: number[];
  /** The condition that removed each of the other candidates. */
  excluded: Map<number, string>;
  skipped: string[];
  scores: number[];
}

/** The plain picker: the rule, then the score. The tuner's tables and the exported code must agree with it. */
export function choose(map: Survey, preset: Preset): Choice {
  const bucket = preset.buckets[bucketIndex(preset.buckets, map.dungeon.rooms.length)];
  const excluded = new Map<number, string>();
  const skipped: string[] = [];
  let eligible = map.candidates;
  for (const text of bucket.rule) {
    const condition = parseCondition(text);
    const lack = map.lacks([condition.fact]);
    if (lack) throw new InputError(lack);
    const values = map.fact(condition.fact);
    const passing = eligible.filter((room) => holds(values[room], condition));
    if (passing.length > 0) {
      for (const room of eligible) if (!holds(values[room], condition)) excluded.set(room, text);
      eligible = passing;
    } else if (eligible.length > 0) skipped.push(text);
  }
  const scores = scoreRooms(map, termsOf(preset.terms), bucket.weights);
  let final: number | undefined;
  for (const room of eligible) if (final === undefined || scores[room] > scores[final]) final = room;
  return { bucket, final, eligible, excluded, skipped, scores };
}
