import { roomsOf } from "../base/request.ts";
import type { BucketResult } from "../evaluate/result.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import { gainIn, lossIn, mapsTallied, Tally } from "../evaluate/tally.ts";
import { partOf } from "../execute/tabulate.ts";
import { FULL_LOSS } from "../level/goals.ts";
import { bucketIndex, type Preset } from "../level/preset.ts";
import { PARTS_OF } from "../maps/file-tables.ts";
import { type StudyMaps, sideOf } from "../maps/study-maps.ts";

const USUAL_MAPS = 2000;

export interface Compared {
  name: string;
  maps: number;
  /** The two presets' losses, and how much less the second loses. Null without maps. */
  first: Estimate | null;
  second: Estimate | null;
  gain: Estimate | null;
  verdict: "first is better" | "second is better" | "no evidence";
}

/**
 * Both presets on the same seeds, each with the generator settings that it carries. Files have no fresh maps, so
 * where a run split them (`methods`), only its test maps are used.
 */
export async function compare(
  maps: StudyMaps,
  presets: [Preset, Preset],
  count?: number,
  methods: BucketResult["method"][] = [],
): Promise<Compared[]> {
  const { study } = maps;
  const { buckets, sources } = study;
  const tallies = buckets.map(() => presets.map(() => sources.map(() => new Tally())));
  const sides = presets.map((preset) => sideOf(study, preset));
  for await (const { source, sides: judged } of maps.judgeFresh(sides, { maps: count, usual: USUAL_MAPS })) {
    const both = judged.map(({ picks }) => picks[0]);
    both[0].ids.forEach((id, map) => {
      const sizes = both.map(({ rooms }) => bucketIndex(buckets, rooms[map]));
      // Where their settings give maps of different buckets, the one that strayed from the size asked for is bad.
      const bucket = sizes[0] === sizes[1] ? sizes[0] : bucketIndex(buckets, roomsOf(id));
      const key = both[0].keys.at(map);
      if (key !== undefined && methods[bucket] === "split" && !PARTS_OF.test.includes(partOf(key, study.seed))) return;
      both.forEach((picks, side) => {
        if (sizes[side] !== bucket) picks.loss[map] = FULL_LOSS;
        tallies[bucket][side][source].add(picks, map, both[0]);
      });
    });
  }

  return tallies.map(([first, second], bucket) => {
    const { name } = buckets[bucket];
    const judged = mapsTallied(first);
    if (judged === 0) return { name, maps: 0, first: null, second: null, gain: null, verdict: "no evidence" };
    const gain = gainIn(second);
    const verdict = gain.low > 0 ? "second is better" : gain.high < 0 ? "first is better" : "no evidence";
    return { name, maps: judged, first: lossIn(first), second: lossIn(second), gain, verdict };
  });
}
