import { roomsOf } from "../base/request.ts";
import { FULL_LOSS } from "../core/preset/goals.ts";
import { bucketIndex } from "../core/preset/rules.ts";
import { shapeFigures } from "../evaluate/drift.ts";
import { goalsStepOf, pickersOf } from "../evaluate/picker.ts";
import type { BucketResult } from "../evaluate/result.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import { contrast, gainIn, lossIn, mapsTallied, shapesIn, Tally, targetsIn } from "../evaluate/tally.ts";
import type { TargetFigures } from "../evaluate/targets.ts";
import { targetsFor, targetText } from "../evaluate/targets.ts";
import { partOf } from "../execute/tabulate.ts";
import type { Preset } from "../level/preset.ts";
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
  /** Each target's figures under the two presets. */
  targets: { want: string; first: TargetFigures; second: TargetFigures }[];
  /** The facts of the whole map under each one's settings, and among the levels of each with nothing missed. */
  dungeon: { fact: string; first: number; second: number; firstKept: number | null; secondKept: number | null }[];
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
  const tallies = buckets.map((_, bucket) =>
    presets.map(() => sources.map(() => new Tally({ targets: targetsFor(study, bucket), shapes: true }))),
  );
  const sides = presets.map((preset) => ({
    ...sideOf(study, preset),
    ways: [
      {
        pickers: pickersOf(preset),
        detail: { facts: study.targets.map(({ fact }) => fact), enforced: goalsStepOf(preset) },
      },
    ],
  }));
  for await (const { source, sides: judged } of maps.judgeFresh(sides, { maps: count, usual: USUAL_MAPS })) {
    const both = judged.map(({ picks }) => picks[0]);
    both[0].ids.forEach((id, map) => {
      const sizes = both.map(({ rooms }) => bucketIndex(buckets, rooms[map]));
      // Where their settings give maps of different buckets, the one that strayed from the size asked for is bad.
      const bucket = sizes[0] === sizes[1] ? sizes[0] : bucketIndex(buckets, roomsOf(id));
      const key = both[0].keys.at(map);
      if (key !== undefined && methods[bucket] === "split" && !PARTS_OF.test.includes(partOf(key, study.seed))) return;
      both.forEach((picks, side) => {
        if (sizes[side] !== bucket) [picks.loss[map], picks.rejected[map]] = [FULL_LOSS, 1];
        tallies[bucket][side][source].add(picks, map, both[0]);
      });
    });
  }

  return tallies.map(([first, second], bucket) => {
    const { name } = buckets[bucket];
    const judged = mapsTallied(first);
    if (judged === 0)
      return { name, maps: 0, first: null, second: null, gain: null, targets: [], dungeon: [], verdict: "no evidence" };
    const targets = targetsFor(study, bucket);
    const figures = [first, second].map((own) => targetsIn(own, targets));
    const shapes = [first, second].map((own) => shapeFigures(shapesIn(own)));
    return {
      ...{ name, maps: judged, first: lossIn(first), second: lossIn(second), gain: gainIn(second) },
      targets: targets.map((target, at) => ({
        want: targetText(target),
        first: figures[0][at],
        second: figures[1][at],
      })),
      dungeon: shapes[0].map(({ fact, after, kept }, at) => ({
        fact,
        first: after,
        second: shapes[1][at].after,
        firstKept: kept,
        secondKept: shapes[1][at].kept,
      })),
      verdict: (["first is better", "no evidence", "second is better"] as const)[contrast(second, first, targets) + 1],
    };
  });
}
